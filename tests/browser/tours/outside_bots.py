"""The tour's pages for those who own, host or meet an outside bot."""

from random import Random

from django.db import transaction

from accounts.models import User
from games.api.services import ladder
from games.models import Presence
from games.rooms.services import starting
from tests.support.bots import new_bot, online_bot
from tests.support.cast import lobby, play_out, table


def outside_bots(visit, size, mina, otto, jo):
    you = visit(mina, size=size)
    you.page.goto("/accounts/bots/")
    yield "own-bots-none", you
    with (
        transaction.atomic()
    ):  # So that the server never finds them waiting, and deals them itself.
        online_bot("Ace_of_Bases", mina, ["boyo"])
        online_bot("Bartholomew_the_2nd", otto, ["boyo"])
        room = ladder.deal_if_due(Random(0))
        Presence.objects.filter(place__startswith="ladder").delete()
    you.page.goto(room.get_absolute_url())
    yield "ladder-door", you
    play_out(room)
    you.page.goto("/accounts/bots/")
    you("[name=name]").fill("Robo")
    you("[name=name]").press("Enter")
    you.sees("Copy it now")
    yield "own-bots-token", you
    for name, path in {"ladder": "/ladder/", "bot-profile": "/players/Ace_of_Bases/"}.items():
        assert you.page.goto(path).ok
        yield name, you

    you.enter(room := lobby("boyo", mina, jo, bots=1, timer=30))
    you("#outside-bots").click()
    you.sees("Bartholomew_the_2nd", "#person")
    yield "lobby-outside-bots", you
    you("#person .person button").last.click()
    you.sees("Bartholomew_the_2nd", ".lobby-plate")
    yield "lobby-outside-bot", you
    starting.start(room, mina)
    you.sees("Bartholomew_the_2nd", "#plate-3")
    yield "boyo-outside-bot", you
    play_out(room)
    you.sees("Rematch")
    yield "boyo-outside-bot-final", you


def crowds_of_outside_bots(visit, size, mina, otto, jo):
    you = visit(mina, size=size)
    new_bot("Bartholomew_the_2nd", otto)
    owner = User.objects.create_user("Maximiliana_Augusta")
    crowd = [new_bot(f"Counter_{number}", owner) for number in range(5)]
    you.enter(table("boyo", mina, *otto.bots.all(), *crowd, bots=1, timer=30))
    yield "crowd-outside-bots", you
    you.page.keyboard.press("o")
    you.sees("Counter_4", "#scores")
    yield "crowd-outside-bots-scores", you
    others = [*User.objects.filter(is_bot=True).order_by("pk"), jo]
    you.enter(table("boink", mina, *others, timer=30))
    yield "crowd-outside-bots-boink", you
