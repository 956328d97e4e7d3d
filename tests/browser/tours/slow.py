"""The tour's screens of slow games."""

from games.engine.pace import DAY
from games.rooms.services import chat
from games.slow.services import starts
from tests.browser.tours.common import BOYO_HANDS
from tests.support.cast import lobby, play, stacked, table
from tests.support.slow import now
from tests.support.waiting import until

# The catch-up stays at its first step for as long as the tour looks at it.
# Its waits are the only ones that are given as text, straight from an attribute.
HOLD_STILL = """{
    const real = setTimeout;
    window.setTimeout = (run, ms, ...rest) => typeof ms === "string" ? 0 : real(run, ms, ...rest);
}"""


def slow_games(visit, size, mina, otto, jo):
    you = visit(mina, size=size, prepare=lambda page: page.add_init_script(HOLD_STILL))
    you.page.goto(f"/new/?timer={DAY}")
    yield "new-room-slow", you

    theirs = lobby("boyo", otto, timer=3 * DAY)
    you.page.goto(theirs.get_absolute_url())
    yield "door-slow", you
    starts.choose(own := lobby("boyo", mina, jo, timer=DAY), mina, 4)
    you.enter(own)
    yield "lobby-slow", you
    you("#match-summary").click()
    yield "lobby-slow-settings", you

    boink = table("boink", mina, otto, jo, timer=7 * DAY)
    deal = stacked(*BOYO_HANDS[:3], then="10C 10D 10H")
    boyo = table("boyo", mina, otto, jo, timer=DAY, deal=deal)
    until(lambda: now(boyo).waiting_for == (0,))
    play(boyo, "0 call, 1 draw, 1 discard, 1 end_turn, 2 draw, 2 discard, 2 end_turn")
    until(lambda: now(boyo).waiting_for == (1,))
    chat.say(boyo, otto, "Well called")
    you.page.goto("/")
    yield "home-slow-games", you

    you.enter(boyo)
    you("#skip-catch-up").wait_for()
    yield "slow-catching-up", you
    you("#skip-catch-up").click()
    you("#missed").wait_for()
    yield "slow-since-last-visit", you
    you.page.keyboard.press("Escape")
    you("#next-table a").wait_for()
    yield "slow-between-turns", you
    you("#open-guide").click()
    yield "slow-guide", you

    you.enter(boink)
    yield "slow-boink-turn", you
    you("#open-menu").click()
    yield "slow-boink-menu", you
