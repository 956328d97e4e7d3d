"""The tour of the daily deal and the queue."""

from unittest.mock import patch

from accounts.guests import create_guest
from games.catalog import GAMES
from games.clock import get_clock
from games.daily.models import Attempt
from games.daily.services import attempts, days, par
from games.matchmaking.models import Ticket
from games.matchmaking.services import tickets
from tests.browser.tours.common import browse
from tests.support.cast import play_out
from tests.support.clocks import DAY
from tests.support.daily import set_par, tried

RIVALS = {"Ann": 12, "Bartholomew the 2nd": 19, "Cat": 19, "Dan": 26, "Eve": 31, "Flo": 44}


def daily(visit, size, mina, otto, jo):
    with patch.object(par, "ask_for"), patch.object(days, "ROUNDS", 2):
        yield from _daily(visit, size, mina, otto)


def _daily(visit, size, mina, otto):
    visitor = visit(size=size)
    yield from browse(visitor, {"daily-newcomer": "/daily/", "daily-start": "/daily/boyo/"})
    tried(mina)
    attempts.start(mina, GAMES["boink"])
    get_clock().advance(DAY)
    for name, score in RIVALS.items():
        tried(create_guest(name), score=score)
    tried(otto, "boink")
    room = attempts.start(mina, GAMES["boyo"]).match.room
    you = visit(mina, room, size=size)
    you.press("Menu")
    yield "daily-menu", you
    play_out(room)
    you.page.reload()
    you.sees("The expert is still playing")
    set_par(9, 8)
    you.sees("than par")
    yield "daily-final", you
    paths = {
        "daily-played": "/daily/",
        "daily-board": "/daily/boyo/",
        "daily-yesterday": "/daily/boyo/2027-01-15/",
        "daily-earlier": "/daily/boyo/2027-01-14/",
        "daily-secret-match": room.match.get_absolute_url(),
        "daily-secret-download": f"{room.match.get_absolute_url()}record.json",
        "home-with-streak": "/",
    }
    yield from browse(you, paths)
    visitor.page.goto(room.get_absolute_url())
    yield "daily-door", visitor
    visitor.page.goto("/daily/boink/")
    visitor.fill("Your nickname", "Zed")
    visitor.press("Deal the cards")
    visitor.wait_until_live()
    visitor.page.goto("/conduct/")
    play_out(Attempt.objects.latest("pk").match.room)
    visitor.page.context.clear_cookies(name="sessionid")
    yield from browse(visitor, {"daily-second-try": "/daily/boink/"})


def queue(visit, size, mina, otto, jo):
    tickets.join(otto, ["boink"], [])
    you = visit(size=size)
    you.page.goto("/find/")
    yield "find", you
    you.fill("Your nickname", "Zed")
    you.press("Either game")
    you.sees("Looking for people")
    yield "find-waiting", you
    you.press("Play BOYO against bots")
    you.wait_until_live()
    yield "find-meanwhile", you
    for user in (mina, jo):
        tickets.join(user, GAMES, [])
    you.sees("A game of Boink is ready")
    yield "find-called", you
    you.press("Join the game")
    you.sees("You’re in")
    yield "find-confirmed", you
    Ticket.objects.all().delete()
    you.sees("Queue again")
    yield "find-out", you
