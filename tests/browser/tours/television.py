"""The tour's screens of a television, and of the phones around it."""

from games.rooms.services import membership, starting
from tests.browser.person import TELEVISION
from tests.browser.tours.common import BOYO_HANDS
from tests.support.cast import newest_room, play, play_out, stacked, table
from tests.support.tv import attached


def television(visit, size, mina, otto, jo):
    screen, you = visit(size=TELEVISION), visit(mina, size=size)
    screen.page.goto("/tv/")
    yield "television-start", screen
    screen.page.keyboard.press("Enter")
    screen.wait_until_live()
    yield "television-waiting", screen

    room = newest_room()
    boyo = table("boyo", mina, otto, jo, deal=stacked(*BOYO_HANDS[:3], then="9C KS"), rounds=1)
    you.page.goto(room.get_absolute_url())
    yield "door-television", you
    for user in (otto, jo):
        membership.enter(room, user, sit=True)
    screen.sees("Jo")
    yield "television-lobby", screen
    starting.start(room, otto)
    screen("#felt").wait_for()
    yield "television-table", screen
    play_out(room)
    screen.page.reload()
    yield "television-podium", screen

    attached(boyo)
    play(boyo, "0 ready, 1 ready, 2 ready, 0 draw")
    you.enter(boyo)
    yield "hand-boyo", you
    you("#powers [data-do=peek_rival]").click()
    yield "hand-boyo-aiming", you
    you("#cancel-aim").click()
    you("#open-menu").click()
    you("#open-televisions").click()
    you("#television-code").wait_for()
    yield "televisions", you

    attached(boink := table("boink", mina, otto, jo))
    you.enter(boink)
    yield "hand-boink", you
    you("#hand-switch").click()
    yield "hand-boink-full-table", you
