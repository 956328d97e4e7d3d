"""From entering to the podium, through the pages."""

import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games import capacity
from games.errors import Refused
from games.models import Match, Room
from games.tournaments.models import Tournament
from games.tournaments.services import entrants, planning, rounds, tables
from tests.support.cast import play_out
from tests.support.groups import (
    club_of,
    finish_round,
    guests,
    next_round,
    points,
    ranking,
    rooms,
    seating_of,
    started,
    tournament_of,
)
from tests.support.pages import press

PLAN = {"name": "Cup", "game": "boink", "timer": 30, "round_count": 2, "has_final": "True"}


def poll(client, tournament, shown):
    """As the page does, from what it shows."""
    query = dict(re.findall(r'name="(stamp|round|rests_until)" value="(.*?)"', shown.text))
    return client.get(f"{tournament.get_absolute_url()}live/", query)


def test_the_organiser_picks_the_game_and_the_rules(mina, client_of):
    client = client_of(mina)
    assert "valid choice" in client.post("/tournaments/new/", PLAN | {"timer": 0}).text
    client.post("/tournaments/new/", PLAN | {"tokens": 2})
    tournament = Tournament.objects.get()
    assert (tournament.game_key, tournament.options["tokens"]) == ("boink", 2)
    press(client, tournament, "settings/", **PLAN | {"game": "boyo", "preset": "cambio"})
    for user in guests(3):
        entrants.enter(tournament, user)
    assert "at least 4" in press(client, tournament, "start/", after=0).text
    press(client, tournament)
    assert press(client, tournament, "start/", after=0).wsgi_request.path.startswith("/r/")
    match = Match.objects.get()
    assert (match.game.preset_of(match.options).key, match.timer) == ("cambio", 30)
    assert "only before it starts" in press(client, tournament, "settings/", **PLAN).text


def test_each_page_is_sent_to_its_table_and_on_to_the_next(mina, client, clock):
    tournament = tournament_of(mina, guests(7))
    assert "has that name" in press(Client(), tournament, nickname="ada").text
    shown = press(client, tournament, nickname="Sam")
    assert poll(client, tournament, shown).status_code == 204
    rounds.start_next(tournament, 0)
    first = poll(client, tournament, shown)["HX-Redirect"]
    assert "Sam" in client.get(first).text
    shown = client.get(f"{tournament.get_absolute_url()}?stay")
    assert poll(client, tournament, shown).status_code == 204
    play_out(rooms(tournament)[0])
    assert "1 table is playing" in poll(client, tournament, shown).text
    finish_round(tournament)
    assert "Rematch" not in client.get(first).text
    clock.advance(rounds.BREAK.seconds)
    rounds.advance_due()
    second = poll(client, tournament, shown)["HX-Redirect"]
    assert client.get(first, follow=True).wsgi_request.path == second != first


def test_a_crowds_pages_rest_between_redrawings_but_never_miss_a_round(mina, client_of, clock):
    tournament = tournament_of(mina, people := guests(20))
    pages = [
        (each, each.get(tournament.get_absolute_url()))
        for each in map(client_of, (people[0], mina))
    ]
    entrants.leave(tournament, people[1])
    assert [poll(each, tournament, shown).status_code for each, shown in pages] == [204, 200]
    player, shown = pages[0]
    clock.advance(3)
    shown = poll(player, tournament, shown)
    assert "19 players" in shown.text
    rounds.start_next(tournament, 0)
    assert "HX-Redirect" in poll(player, tournament, shown)


def test_a_round_is_seated_once(mina, clock, client_of):
    tournament = started(mina, guests(8))
    assert "already begun" in press(client_of(mina), tournament, "start/", after=0).text
    assert "still playing" in press(client_of(mina), tournament, "start/", after=1).text
    finish_round(tournament, dealt=False)
    clock.advance(rounds.BREAK.seconds)
    [one], [other] = rounds.due(), rounds.due()
    rounds.advance(one)
    rounds.advance(other)
    assert (other.round, other.break_ends_at, Match.objects.count()) == (2, None, 4)


@pytest.mark.parametrize("failing", [1, 2])
def test_a_failure_while_seating_leaves_no_table_half_done(mina, monkeypatch, failing):
    tournament, deal = tournament_of(mina, guests(8)), tables.deal

    def deal_and_fail(tournament, number, who):
        deal(tournament, number, who)
        if number == failing:
            raise ZeroDivisionError

    with monkeypatch.context() as patch:
        patch.setattr(tables, "deal", deal_and_fail)
        with pytest.raises(ZeroDivisionError):
            rounds.start_next(tournament, 0)
    tournament.refresh_from_db()
    assert Room.objects.count() == Match.objects.count() == tournament.round == failing - 1
    if tournament.round:
        rounds.advance_due()
    else:
        rounds.start_next(tournament, 0)
    assert len(rooms(tournament)) == 2


def test_the_best_four_who_are_still_in_play_the_final(mina, clock, client):
    tournament = started(mina, people := guests(8), round_count=1, has_final=True)
    finish_round(tournament, dealt=False)
    before = ranking(tournament)
    leader, *others = before
    entrants.leave(tournament, next(user for user in people if user.name == leader))
    assert "too late to enter" in press(client, tournament, nickname="Sam").text
    next_round(tournament, clock)
    assert seating_of(tournament, 2) == [set(others[:4])]
    finish_round(tournament, dealt=False)
    assert list(ranking(tournament)) == [*sorted(others[:4]), leader, *others[4:]]
    assert (ranking(tournament), tournament.is_over) == (before, True)


def test_a_bot_fills_only_a_seat_that_the_game_needs(mina, clock):
    tournament = started(mina, people := guests(4), game="boink", round_count=3)
    assert not Match.objects.filter(players__bot="regular").exists()
    finish_round(tournament, dealt=False)
    for user in people[2:]:
        entrants.leave(tournament, user)
    next_round(tournament, clock)
    assert [each.bot for each in rooms(tournament)[0].match.players.all()] == ["", "", "regular"]
    finish_round(tournament)
    entrants.leave(tournament, people[1])
    next_round(tournament, clock)
    assert (tournament.is_over, tournament.round) == (True, 2)


def test_voiding_frees_the_round_and_takes_back_points_in_the_club_too(mina, client_of, clock):
    club = club_of(mina, *(people := guests(8)))
    tournament, client = started(mina, people, club=club), client_of(mina)
    done, slow = tournament.tables.all()
    play_out(done.match.room)
    assert sum(points(club).values()) == sum(ranking(tournament).values()) == 200
    press(client, tournament, f"tables/{slow.pk}/void/")
    assert list(rounds.due()) == [tournament]
    press(client, tournament, f"tables/{done.pk}/void/")
    assert (points(club), sum(ranking(tournament).values())) == ({}, 0)
    assert client.get(f"{slow.match.get_absolute_url()}replay/").status_code == 200


def test_a_damaged_table_can_be_voided(mina):
    tournament = started(mina, guests(4))
    table = tournament.tables.get()
    table.match.rounds.all().delete()
    rounds.void_table(tournament, table.pk)
    assert list(rounds.due()) == [tournament]


def test_ending_early_keeps_the_tables_that_finished(mina, client_of, clock):
    tournament = started(mina, guests(8))
    play_out(rooms(tournament)[0])
    page = press(client_of(mina), tournament, "end/").text
    assert ("ended early" in page, 'class="podium"' in page) == (True, True)
    next_round(tournament, clock)
    assert (sum(ranking(tournament).values()), tournament.round) == (200, 1)
    assert not Room.objects.filter(is_closed=False).exists()


def test_a_clubs_tournament_is_for_its_members_and_its_television(mina, otto, client, client_of):
    club = club_of(mina, *(people := guests(4)))
    tournament = started(mina, people, club=club)
    assert press(client_of(otto), tournament).status_code == 403
    path = f"{tournament.get_absolute_url()}tv/"
    assert client.get(path, {"key": "wrong"}).status_code == 403
    assert "Ada" in client.get(path, {"key": tournament.screen_key}).text
    member = client_of(people[0]).get(f"{tournament.get_absolute_url()}?stay")
    assert f"key={tournament.screen_key}" not in member.text
    finish_round(tournament)
    assert client_of(otto).get(Match.objects.get().get_absolute_url()).status_code == 403


def test_the_limits(mina, monkeypatch, client):
    tournament = tournament_of(mina, guests(64))
    assert "is full" in press(client, tournament, nickname="Sam").text
    monkeypatch.setattr(planning, "MAX_UNFINISHED", 1)
    with pytest.raises(Refused, match="1 unfinished"):
        tournament_of(mina)
    monkeypatch.setattr(capacity, "is_full", lambda: True)
    with pytest.raises(Refused, match="site is full"):
        rounds.start_next(tournament, 0)


def test_the_pages_take_a_fixed_number_of_queries(mina, client_of, clock):
    client = client_of(mina)

    def queries(tournament):
        for page in ("", "live/", "tv/"):
            with CaptureQueriesContext(connection) as made:
                assert client.get(tournament.get_absolute_url() + page).status_code == 200
            yield len(made)

    small, large = started(mina, guests(4), round_count=3), started(mina, guests(20), round_count=3)
    finish_round(large, dealt=False)
    next_round(large, clock)
    assert list(queries(large)) == list(queries(small))
