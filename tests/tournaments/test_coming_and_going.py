"""Nobody can hold up the rest, and nobody's going breaks the standings."""

import pytest

from accounts import moderation
from accounts.models import User
from games.clubs.services import members
from games.matches.services import log
from games.tournaments.services import entrants, tables
from tests.support.cast import PASSWORD, play_out
from tests.support.groups import (
    club_of,
    finish_round,
    guests,
    next_round,
    ranking,
    rooms,
    row,
    seating_of,
    started,
    tournament_of,
)
from tests.support.pages import act, press, sign_in


@pytest.fixture
def people(db):
    return guests(4)


def stand_ins(room):
    return {room.match.players.get(seat=seat).name for seat in log.load(room.match).stand_ins}


def test_a_table_that_everyone_leaves_plays_on_and_keeps_their_seats(mina, people, client_of):
    tournament = started(mina, people)
    [room], table = rooms(tournament), tournament.tables.get()
    for user in people:
        assert act(client_of(user), room, "leave").url == tournament.get_absolute_url()
    assert (rooms(tournament), len(stand_ins(room))) == ([room], 4)
    ada = client_of(people[0])
    assert "Go to your table" in ada.get(room.get_absolute_url(), follow=True).text
    press(ada, tournament, f"tables/{table.pk}/enter/")
    assert stand_ins(room) == {"Ben", "Cleo", "Dev"}


def test_a_watcher_gets_no_seat_and_no_say(mina, otto, people, client_of):
    tournament, client = started(mina, people), client_of(otto)
    [room] = rooms(tournament)
    assert client.post(room.get_absolute_url()).url == tournament.get_absolute_url()
    page = press(client, tournament, f"tables/{tournament.tables.get().pk}/enter/").text
    assert ("You’re watching" in page, "Wait for a seat" in page) == (True, False)
    for user in (otto, people[0]):
        assert act(client_of(user), room, "pause").status_code == 409


def test_someone_who_leaves_keeps_their_points_and_may_return(mina, people, client_of, clock):
    tournament = started(mina, people, round_count=3)
    finish_round(tournament, dealt=False)
    press(ada := client_of(people[0]), tournament, "leave/")
    next_round(tournament, clock)
    press(ada, tournament)
    finish_round(tournament, dealt=False)
    next_round(tournament, clock)
    assert ["Ada" in seating_of(tournament, n)[0] for n in (1, 2, 3)] == [True, False, True]
    assert ranking(tournament)["Ada"] == 100


def test_removal_holds_through_a_sign_out(mina, people, client_of):
    tournament, ada = started(mina, people), client_of(people[0])
    press(client_of(mina), tournament, f"entrants/{tournament.entrants.first().pk}/remove/")
    assert stand_ins(rooms(tournament)[0]) == {"Ada"}
    table = tournament.tables.get()
    assert "can’t join" in press(ada, tournament, f"tables/{table.pk}/enter/").text
    ada.post("/accounts/logout/")
    assert "can’t enter" in press(ada, tournament, nickname="Sam").text
    finish_round(tournament)
    assert "Ada" not in ranking(tournament)


def test_bans_deletions_and_leaving_the_club(mina, moderator, client_of, clock):
    club = club_of(mina, *(people := guests(5)))
    tournament = started(mina, people, club=club)
    moderation.sanction(moderator, people[0], "ban", "Enough.", None)
    client_of(people[1]).post("/accounts/delete/")
    members.leave(row(club, people[2]))
    client_of(mina).post("/accounts/delete/", {"password": PASSWORD})
    assert stand_ins(rooms(tournament)[0]) == {"Ada", "Anonymous", "Cleo"}
    finish_round(tournament)
    next_round(tournament, clock)
    assert seating_of(tournament, 2) == [{"Dev", "Elif"}]
    assert "Anonymous" in client_of(people[3]).get(f"{tournament.get_absolute_url()}tv/").text


def test_a_tournament_that_nobody_could_start_is_called_off(mina, people, client_of):
    waiting, playing = tournament_of(mina, people), started(mina, people)
    client_of(mina).post("/accounts/delete/", {"password": PASSWORD})
    assert "called off" in client_of(people[0]).get(waiting.get_absolute_url()).text
    assert len(rooms(playing)) == 1


@pytest.mark.parametrize("has_entered_too", [False, True])
def test_a_guest_who_signs_in_keeps_seat_and_entry(has_entered_too, mina, otto, people, client_of):
    tournament = started(mina, people)
    if has_entered_too:
        entrants.enter(tournament, otto)
    sign_in(client_of(people[0]), "Otto")
    assert [tables.room_of(tournament, otto)] == rooms(tournament)
    assert set(ranking(tournament)) == {"Otto", "Ben", "Cleo", "Dev"}


def test_nobody_ends_up_with_two_entries(mina, otto, people, client_of, clock):
    tournament = started(mina, [*people, otto])
    sign_in(client_of(people[0]), "Otto")
    play_out(rooms(tournament)[0])
    finish_round(tournament)
    next_round(tournament, clock)
    assert seating_of(tournament, 2) == [{"Otto", "Ben", "Cleo", "Dev"}]
    assert not User.objects.filter(pk=people[0].pk).exists()
