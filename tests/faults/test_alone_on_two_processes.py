"""Sign-up, the daily deal, the climb and the queue, with people on two servers pressing at once."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from urllib.error import HTTPError

import pytest

from tests.faults.two_processes import PATIENCE, two_servers
from tests.support.cast import PASSWORD
from tests.support.servers import PATIENT
from tests.support.visitors import Visitor
from tests.support.waiting import until

pytestmark = pytest.mark.faults


@pytest.fixture(scope="module")
def pair(tmp_path_factory):
    with two_servers(tmp_path_factory.mktemp("alone"), **PATIENT) as site:
        yield site


def visitors(pair, count):
    return [Visitor((pair.one, pair.two)[n % 2].url) for n in range(count)]


def at_once(act, people):
    with ThreadPoolExecutor(len(people)) as threads:
        return list(threads.map(act, people, range(len(people))))


def test_one_of_a_crowd_gets_a_name(pair):
    def sign_up(who, n):
        name = ["Pia", "PIA", "pia", "Pia"][n % 4]
        return who.post("/accounts/signup/", username=name, password1=PASSWORD)

    assert sorted(at_once(sign_up, visitors(pair, 8))) == ["/", *["/accounts/signup/"] * 7]


def test_all_get_one_deal_and_each_one_try(pair):
    people = visitors(pair, 8)
    rooms = at_once(lambda who, n: who.post("/daily/boyo/", nickname=f"Daily {n}"), people)
    assert len(set(rooms)) == 8
    tabs = visitors(pair, 6)
    for tab in tabs:
        tab.share_cookies_of(people[0])
    assert len(set(at_once(lambda tab, n: tab.post("/daily/boink/"), tabs))) == 1
    seeds = pair.ask('answer(list(Round.objects.values_list("match__game_key", "seed")))')
    assert (len(seeds), len({tuple(each) for each in seeds})) == (9, 2)


def test_many_tabs_start_one_challenge_and_give_it_up_once(pair):
    pip = pair.ask('answer(BotProfile.objects.get(name="Pip", game_key="boink").pk)')
    tabs = visitors(pair, 6)
    tabs[0].post("/daily/boyo/", nickname="Climber")
    for tab in tabs:
        tab.share_cookies_of(tabs[0])
    [room] = set(at_once(lambda tab, n: tab.post(f"/climb/boink/{pip}/"), tabs))
    match = pair.ask('answer(Challenge.objects.get(user__nickname="Climber").match_id)')

    def leave(tab, n):
        with suppress(HTTPError):  # Another tab was first. A server's error fails `pair`.
            tab.post(f"{room}leave/", {"Shown-Match": str(match)})

    at_once(leave, tabs)
    assert pair.ask("""
        own = User.objects.get(nickname="Climber")
        answer([[each.place for each in own.challenges.all()], own.solo_ratings.get().challenges])
    """) == [[4], 1]


def test_a_guest_who_signs_in_as_a_challenge_ends_keeps_it(pair):
    assert pair.ask("""
        from concurrent.futures import ThreadPoolExecutor
        from unittest.mock import patch
        from django.db import connection
        from django.test import Client
        from accounts.guests import create_guest
        from games.climb.services import challenges
        from tests.support.climb import begun, finish, played
        from tests.support.waiting import until

        [account], guest = users("Alba"), create_guest("Zed")
        played(account)
        browser = Client(SERVER_NAME="localhost")
        settle, thread = challenges.settle, ThreadPoolExecutor()
        browser.force_login(guest)

        def someone_waits_for_a_lock():
            with connection.cursor() as cursor:
                return cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted").fetchone()

        def settle_during_sign_in(*args):
            thread.submit(browser.post, "/accounts/login/", {"login": "Alba", "password": PASSWORD})
            until(someone_waits_for_a_lock, 60)
            settle(*args)

        with patch.object(challenges, "settle", settle_during_sign_in):
            finish(begun(guest))
        thread.shutdown()
        first, second = account.challenges.counted()
        answer([first.rating_after == second.rating_before, account.solo_ratings.get().challenges])
    """) == [True, 2]


def test_twelve_people_make_three_tables(pair):
    def find(who, n):
        who.post("/find/", nickname=f"Seeker {n}")

        def is_seated():
            who.post("/find/poll/")
            page = who.get("/find/")
            for button in re.findall(r"/find/accept/\d+/", page):
                who.post(button)
            return "Looking for people" not in page

        until(is_seated, PATIENCE)

    at_once(find, visitors(pair, 12))
    tables = pair.ask("""
        rooms = Room.objects.filter(kind="online")
        answer([list(room.match.players.values_list("user", flat=True)) for room in rooms])
    """)
    assert [len(each) for each in tables] == [4, 4, 4]
    assert len({user for each in tables for user in each} - {None}) == 12
