"""The tour's pages for those who own, host or meet an outside bot."""

from random import Random

from games.api.services import ladder
from games.services.play import matches
from tests.support.bots import online_bot
from tests.support.cast import lobby, play_out


def outside_bots(visit, size, mina, otto, jo):
    you = visit(mina, size=size)
    you.page.goto("/accounts/bots/")
    yield "own-bots-none", you
    online_bot("Ace_of_Bases", mina, ["boyo"])
    online_bot("Bartholomew_the_2nd", otto, ["boyo"])
    room = ladder.deal_if_due(Random(0))
    you.page.goto(room.get_absolute_url())
    yield "ladder-door", you
    play_out(room)
    for bot in (*mina.bots.all(), *otto.bots.all()):
        bot.online.update(ladder=[])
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
    matches.start(room, mina)
    you.sees("Bartholomew_the_2nd", "#plate-3")
    yield "boyo-outside-bot", you
    play_out(room)
    you.sees("Rematch")
    yield "boyo-outside-bot-final", you
