"""One try each, at the same deal, on the right day."""

import json
from datetime import date

import pytest

from accounts.models import SiteSwitches, User
from games import capacity
from games.catalog import GAMES
from games.daily.models import Attempt, Deal
from games.daily.services import attempts
from games.history.services import statistics
from games.models import Match, Room
from games.rooms.services.practice import last_choices
from tests.support import cast
from tests.support.cast import play_out
from tests.support.clocks import DAY
from tests.support.daily import set_par, tried
from tests.support.pages import act, sign_in, unzipped

UNTIL_MIDNIGHT = 16 * 3600  # The clock starts at 08:00 UTC on 15 January 2027.
UNTIL_OPEN = UNTIL_MIDNIGHT + 12 * 3600


def seeds(attempt):
    return list(attempt.match.rounds.values_list("seed", flat=True))


@pytest.mark.parametrize("game", GAMES)
def test_everyone_gets_the_same_table_until_the_day_turns(game, mina, jo, clock, real_deals):
    first = tried(mina, game)
    clock.advance(UNTIL_MIDNIGHT - 1)
    second = tried(jo, game)
    clock.advance(1)
    third = tried(jo, game)
    assert seeds(first) == seeds(second)
    assert len({*seeds(second), *seeds(third)}) == 4
    assert first.match.first == second.match.first
    assert first.score == second.score == first.match.players.get(seat=0, user=mina).total
    assert not any(each.is_rated for each in Match.objects.all())


def test_a_newcomer_starts_with_a_nickname_and_returns_to_the_same_table(client, db):
    assert "Type a nickname" in client.post("/daily/boyo/").text
    table = client.post("/daily/boyo/", {"nickname": "Zoë"}).url
    assert table == Room.objects.get(members__user__nickname="Zoë").get_absolute_url()
    assert client.post("/daily/boyo/").url == table
    assert table in client.get("/daily/").text
    play_out(Room.objects.get())
    assert client.post("/daily/boyo/").url == "/daily/boyo/2027-01-15/"
    assert Match.objects.count() == 1


def test_looking_deals_nothing(client, db):
    for path in ("/daily/", "/daily/boink/", "/daily/boink/2027-01-01/"):
        assert client.get(path).status_code == 200
    assert not Deal.objects.exists()


@pytest.mark.parametrize(
    "path", ["chess", "boyo/2027-01-16", "boyo/2026-12-15", "boyo/2027-02-30", "boyo/0001-01-01"]
)
def test_other_days_and_games_are_not_on_offer(path, mina, client_of):
    you = client_of(mina)
    assert [send(f"/daily/{path}/").status_code for send in (you.get, you.post)] == [404, 404]


def test_a_day_that_was_played_stays_on_offer(mina, clock, client_of):
    tried(mina)
    clock.advance(400 * DAY)
    assert client_of(mina).post("/daily/boyo/2027-01-15/").url.startswith("/r/")


def test_leaving_spends_the_try(mina, client_of):
    you = client_of(mina)
    you.post("/daily/boyo/")
    act(you, Room.objects.get(), "leave")
    page = you.post("/daily/boyo/", follow=True).text
    assert "ended early" in page
    assert "Nobody has finished" in page
    assert Match.objects.count() == 1


def test_a_try_that_crosses_midnight_counts_for_the_day_it_began(mina, clock, client_of):
    you = client_of(mina)
    clock.advance(UNTIL_MIDNIGHT - 60)
    table = you.post("/daily/boyo/").url
    clock.advance(120)
    assert "finish it</a> by" in you.get("/daily/").text
    # A practice would show them the cards of their own try.
    assert you.post("/daily/boyo/2027-01-15/").url == table
    assert act(you, Room.objects.get(), "hint").status_code == 409
    play_out(Room.objects.get())
    assert "1 person has finished" in you.get("/daily/boyo/2027-01-15/").text
    assert "Nobody has finished" in you.get("/daily/boyo/").text
    assert you.post("/daily/boyo/").url != table


def test_the_day_turns_in_the_viewers_time(client, db):
    client.cookies["time_zone"] = "America/Los_Angeles"
    assert "16 January 2027, 00:00 PST" in client.get("/daily/").text


def test_the_cards_open_when_their_day_has_ended_everywhere(mina, clock, client_of):
    record = f"{tried(mina).match.get_absolute_url()}record.json"
    clock.advance(UNTIL_OPEN - 1)
    assert client_of(mina).get(record).status_code == 403
    clock.advance(1)
    assert client_of(mina).get(record).status_code == 200


def test_no_daily_page_holds_a_seed(mina, client_of):
    attempt = tried(mina)
    result = f"{attempt.match.get_absolute_url()}daily/result/"
    for path in ("/", "/daily/", "/daily/boyo/", "/daily/boyo/2027-01-15/", result):
        page = client_of(mina).get(path)
        assert page.status_code == 200
        assert not any(seed in page.text for seed in (attempt.deal.seed, *seeds(attempt)))


def test_an_earlier_day_is_practice(mina, otto, clock, client_of):
    original = tried(otto)
    clock.advance(UNTIL_OPEN)
    you = client_of(mina)
    table = you.post("/daily/boyo/2027-01-15/").url
    assert you.post("/daily/boyo/2027-01-15/").url == table
    practice = mina.attempts.get()
    assert act(you, practice.match.room, "hint").status_code == 200
    play_out(practice.match.room)
    assert seeds(practice) == seeds(original)
    page = you.get("/daily/boyo/2027-01-15/").text
    assert "Your practice" in page
    assert "1 person has finished" in page
    assert "in a row" not in you.get("/daily/").text
    assert [statistics.of(who)[0].matches for who in (mina, otto)] == [0, 1]
    assert you.post("/daily/boyo/2027-01-15/").url != table


def test_it_does_not_change_what_play_starts(mina):
    tried(mina)
    assert last_choices(mina) == {}


def test_a_full_site_or_one_without_guests_starts_nothing(mina, client, client_of, monkeypatch):
    SiteSwitches.objects.create(pk=1, guests=False)
    assert "isn’t taking guests" in client.post("/daily/boyo/", {"nickname": "Zoë"}).text
    monkeypatch.setattr(capacity, "is_full", lambda: True)
    assert "site is full" in client_of(mina).post("/daily/boyo/").text
    assert not Attempt.objects.exists()


def merge_into(client, user):
    sign_in(client, user.username)
    assert not User.objects.filter(is_guest=True).exists()


def test_a_guest_who_signs_in_brings_their_try(mina, jo, client_of):
    you = client_of(jo)
    table = you.post("/daily/boyo/").url
    merge_into(you, mina)
    assert you.post("/daily/boyo/").url == table
    play_out(Room.objects.get())
    assert mina.attempts.get(counts=True).score is not None


@pytest.mark.parametrize("is_finished", [True, False])
def test_an_account_that_has_tried_keeps_its_own_try(is_finished, mina, jo, client_of):
    own = tried(mina, score=30)
    second = tried(jo, score=0) if is_finished else attempts.start(jo, GAMES["boyo"])
    merge_into(you := client_of(jo), mina)
    assert mina.attempts.get(counts=True) == own
    second = Match.objects.get(pk=second.match_id)
    assert (second.in_play, second.is_secret) == (False, True)
    assert [row.score for row in you.get("/daily/boyo/").context["rows"]] == [30]


def test_a_second_try_from_a_guest_gives_no_par_and_no_statistics(mina, jo, client_of):
    own, second = attempts.start(mina, GAMES["boyo"]), tried(jo)
    set_par(3, 4)
    merge_into(you := client_of(jo), mina)
    assert "Par" not in you.get("/daily/boyo/").text
    assert you.get(f"{second.match.get_absolute_url()}daily/result/").status_code == 204
    play_out(own.match.room)
    assert "Par" in you.get("/daily/boyo/").text
    assert statistics.of(mina)[0].matches == 1


def test_an_export_holds_a_persons_tries(mina, otto, client_of):
    attempt = tried(mina, score=12)
    tried(otto)
    files = unzipped(client_of(mina).get("/my-data.zip"))
    [exported] = json.loads(files["account.json"])["daily_deals"]
    assert list(exported.values()) == ["2027-01-15", "boyo", attempt.match.slug, True, 12]


def test_the_list_of_matches_marks_a_daily_deal(mina, client_of):
    play_out(cast.table("boyo", mina, bots=1, rounds=1))
    tried(mina)
    assert client_of(mina).get("/matches/").text.count("Daily deal") == 1


def test_the_list_of_matches_marks_practice_with_its_deals_day(mina, client_of):
    tried(mina, day=date(2027, 1, 3))
    page = client_of(mina).get("/matches/").text
    assert ("Practice of 3 Jan 2027" in page, "Daily deal" in page) == (True, False)
