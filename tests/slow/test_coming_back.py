"""The catch-up, the home page and the way to the next table."""

import re

import pytest

from accounts.models import Ignore
from games.engine.pace import DAY
from games.rooms.services import chat, membership
from tests.support.cast import play, stacked
from tests.support.pages import act, faces_shown, page
from tests.support.slow import now, slow_table, tend, wait

HANDS = "2S 3S 4S 5S", "2H 3H 4H 5H"
DEAL = stacked(*HANDS, then="QC JC JD JH JS")
TURNS = "0 draw, 0 discard, 0 end_turn, 1 draw, 1 swap 3, 1 end_turn"


def catch_up(client, room):
    return client.get(f"{room.get_absolute_url()}slow/catch-up/")


def steps(client, room):
    return re.findall(r"<template(.*?)</template>", catch_up(client, room).text)


def mark(client, room, entry, line=0):
    return act(client, room, "slow/bookmark", match=room.match_id, entry=entry, line=line)


def test_each_seat_keeps_seeing_its_own_cards_and_a_watcher_sees_none(mina, otto, jo, client_of):
    room = slow_table("boyo", mina, otto, deal=DEAL)
    membership.enter(room, jo, sit=False)
    play(room, TURNS)
    shown = [dict(faces_shown(client_of(each), room)).keys() for each in (mina, otto, jo)]
    assert shown == [{"0-0", "0-1"}, {"1-0", "1-1", "1-3"}, set()]
    assert catch_up(client_of(jo), room).status_code == 204


def test_it_plays_what_happened_since_the_last_visit(mina, otto, client_of):
    room, browser = slow_table("boyo", mina, otto, deal=DEAL), client_of(mina)
    play(room, TURNS)
    _before, drew, swapped = steps(browser, room)
    assert ('data-fly="deck drawn"' in drew, "spot-1-3 discard" in swapped) == (True, True)
    assert 'content="behind"' in page(browser, room)
    mark(browser, room, now(room).number)
    mark(browser, room, 1)  # From an old tab.
    assert catch_up(browser, room).status_code == 204
    assert 'content="behind"' not in page(browser, room)


def test_a_bookmark_stops_at_what_there_is(mina, otto, client_of):
    room, browser = slow_table("boyo", otto, mina, deal=DEAL), client_of(mina)
    assert mark(browser, room, 10**30, 10**30).status_code == 204
    assert mark(browser, room, "x").status_code == 409
    play(room, "0 draw")
    assert len(steps(browser, room)) == 2


def test_it_has_a_finished_rounds_scores_and_the_chat(mina, otto, jo, client_of):
    room = slow_table("boyo", mina, otto, deal=DEAL)
    membership.enter(room, jo, sit=False)
    mark(client_of(mina), room, 1, chat.say(room, otto, "Read already").pk)
    Ignore.objects.create(user=mina, other=jo)
    chat.say(room, jo, "Muted")
    chat.say(room, otto, "<b>Well</b> called")
    play(room, "0 call, 1 draw, 1 discard, 1 end_turn")
    tend()
    answer = catch_up(client_of(mina), room)
    assert answer.context["rounds"] == [(1, [("Mina", 14, 14), ("Otto", 14, 14)])]
    assert answer.context["chat"] == [("Otto", "<b>Well</b> called")]
    assert "<b>Well" not in answer.text
    assert sum('id="standings"' in each for each in steps(client_of(mina), room)) == 1


HIDDEN = {
    "boyo": (
        [
            stacked(*HANDS, then="QC JC JD 6C"),
            stacked("2S 3S 9D 8D", "6H 7H KS 5H", then="QC JC 4C"),
        ],
        TURNS,
    ),
    "boink": (
        [stacked("5S 2S", "9S 5H", "3S 4H"), stacked("5S 2S", "9S 4H", "3S 5H")],
        "0 play 2S, 1 play 9S, 2 play 3S",
    ),
}


@pytest.mark.parametrize("game", HIDDEN)
def test_it_does_not_depend_on_cards_that_the_seat_has_not_seen(game, mina, otto, jo, client_of):
    deals, played = HIDDEN[game]
    answers = []
    for deal in deals:
        room = slow_table(game, *(mina, otto, jo)[: 2 if game == "boyo" else 3], deal=deal)
        play(room, played)
        answers.append(steps(client_of(mina), room))
    assert answers[0] == answers[1] != []


def test_the_home_page_lists_your_turns_by_deadline_and_one_press_leads_to_the_next(
    mina, otto, client_of
):
    theirs, browser = slow_table("boyo", otto, mina), client_of(mina)
    week = slow_table("boyo", mina, otto, timer=7 * DAY)
    wait(60)
    day = slow_table("boyo", mina, otto, deal=DEAL)
    home = browser.get("/").text
    assert re.findall(r'href="/r/(\w+)/"', home) == [day.code, week.code, theirs.code]
    assert home.count(">Your turn<") == 2
    assert browser.get("/slow/next/").url == day.get_absolute_url()
    play(day, "0 draw, 0 discard, 0 end_turn")
    assert "Next table (1)" in browser.get(f"{day.get_absolute_url()}slow/onward/").text
    assert browser.get("/slow/next/").url == week.get_absolute_url()
    play(week, "pause")
    assert "No slow game is waiting" in browser.get("/slow/next/", follow=True).text
