"""Sign-up, the daily deal and the queue, with people on two servers pressing at once."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.faults.two_processes import PATIENCE, two_servers
from tests.support.cast import PASSWORD
from tests.support.visitors import Visitor
from tests.support.waiting import until

pytestmark = pytest.mark.faults


@pytest.fixture(scope="module")
def pair(tmp_path_factory):
    real_clock = {"DJANGO_SETTINGS_MODULE": "tests.support.patient_settings"}
    with two_servers(tmp_path_factory.mktemp("alone"), **real_clock) as site:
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
