"""Where tournaments meet accounts, clubs and moderators."""

import json

import pytest

from games.clubs.services import moderation as club_moderation
from games.moderation.services import interventions
from games.tournaments.services import entrants, rounds, tables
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
from tests.support.pages import press, sign_in, unzipped


def test_deleting_an_account_does_not_lift_a_removal(mina, jo, client_of):
    tournament = tournament_of(mina, [jo])
    entrants.remove(tournament, tournament.entrants.get().pk)
    (browser := client_of(jo)).post("/accounts/delete/")
    assert "can’t enter" in press(browser, tournament, nickname="Sam").text


@pytest.mark.parametrize("how", ["removed", "blocked"])
def test_being_a_guest_is_no_way_past_the_organiser(how, mina, otto, client_of, clock):
    tournament = started(mina, people := guests(4))
    if how == "removed":
        entrants.enter(tournament, otto)
        entrants.remove(tournament, tournament.entrants.get(user=otto).pk)
    else:
        mina.ignores.create(other=otto, blocks=True)
    sign_in(client_of(people[0]), "Otto")
    assert tables.room_of(tournament, otto) is None
    finish_round(tournament, dealt=False)
    next_round(tournament, clock)
    assert seating_of(tournament, 2) == [{"Ben", "Cleo", "Dev"}]


def test_someone_who_left_and_returns_as_a_guest_stays_in_on_signing_in(
    mina, otto, jo, client_of, clock
):
    tournament = started(mina, [otto, *guests(3)])
    finish_round(tournament, dealt=False)
    entrants.leave(tournament, otto)
    entrants.enter(tournament, jo)
    sign_in(client_of(jo), "Otto")
    next_round(tournament, clock)
    assert seating_of(tournament, 2) == [{"Otto", "Ada", "Ben", "Cleo"}]


def test_rounds_played_as_a_guest_join_the_accounts(mina, otto, jo, client_of, clock):
    tournament = started(mina, [otto, *guests(3)])
    finish_round(tournament, dealt=False)
    entrants.leave(tournament, otto)
    entrants.enter(tournament, jo)
    next_round(tournament, clock)
    sign_in(client_of(jo), "Otto")
    assert [tables.room_of(tournament, otto)] == rooms(tournament)
    assert set(ranking(tournament)) == {"Otto", "Ada", "Ben", "Cleo"}


def test_no_next_round_is_promised_in_the_last(mina, client_of):
    tournament = started(mina, people := guests(4), round_count=1)
    page = press(client_of(people[0]), tournament, "leave/").text
    assert ("Enter the tournament" in page, "from the next round" in page) == (True, False)


def test_a_club_cannot_count_a_void_table_again(mina, client_of):
    club = club_of(mina, *(people := guests(4)))
    tournament = started(mina, people, club=club)
    play_out(room := rooms(tournament)[0])
    result = room.match.club_result
    rounds.void_table(tournament, tournament.tables.get().pk)
    press(client_of(mina), club, f"seasons/1/matches/{result.pk}/strike/", undo="")
    assert points(club) == {}
    assert client_of(mina).get(room.match.get_absolute_url()).status_code == 200


def test_closing_a_damaged_tables_room_frees_the_round(mina, moderator, client_of):
    tournament = started(mina, people := guests(4))
    [room] = rooms(tournament)
    room.match.rounds.all().delete()
    interventions.close(moderator, room, "Damaged.")
    assert list(rounds.due()) == [tournament]
    assert "Go to your table" not in client_of(people[0]).get(tournament.get_absolute_url()).text


def test_a_hidden_clubs_tournaments_are_hidden_too(mina, moderator, client_of):
    club = club_of(mina, *(people := guests(4)))
    started(mina, people, club=club)
    club_moderation.close(moderator, club, "Rude.")
    assert "Winter Cup" not in client_of(people[0]).get("/tournaments/").text


def test_a_persons_own_data_has_what_they_organised(mina, client_of):
    tournament_of(mina)
    files = unzipped(client_of(mina).get("/my-data.zip"))
    [organised] = json.loads(files["account.json"])["organised_tournaments"]
    assert organised["name"] == "Winter Cup"
