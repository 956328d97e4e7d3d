"""Someone who is shut out is told why, and is offered only what works."""

import pytest

from games.clubs.services import members
from games.clubs.services import tables as club_tables
from games.rooms.services import chat, membership, starting
from games.tournaments.services import entrants
from tests.support.cast import lobby, play_out
from tests.support.groups import club_of, club_table, guests, row, started, tournament_of
from tests.support.pages import act, page


@pytest.mark.parametrize("set_up", [tournament_of, started])
def test_someone_removed_from_a_tournament_reads_why(set_up, mina, otto, client_of):
    tournament, you = set_up(mina, [otto, *guests(4)]), client_of(otto)
    entrants.remove(tournament, tournament.entrants.get(user=otto).pk)
    for path in ("", "live/"):
        shown = you.get(tournament.get_absolute_url() + path).text
        assert shown.count("removed you from this tournament") == 1
        assert [each for each in ("You’re in", ">Watch<", "enter this") if each in shown] == []
    assert "removed you" not in client_of(mina).get(tournament.get_absolute_url()).text


def test_a_clubs_tournament_says_whom_its_link_is_for(mina, otto, jo, client_of):
    club = club_of(mina, otto)
    path = tournament_of(mina, club=club).get_absolute_url()
    organiser, member, outsider = (client_of(each).get(path).text for each in (mina, otto, jo))
    assert "opens only for members" in member
    assert ("club’s invitation" in organiser, "club’s invitation" in member) == (True, False)
    assert "This tournament is for the members of a club" in outsider


@pytest.mark.parametrize("how", ["barred", "blocked"])
def test_a_public_room_is_not_offered_to_someone_whom_it_keeps_out(how, mina, otto, jo, client_of):
    room, you = lobby("boyo", mina, public=True), client_of(otto)
    assert room.code in you.get("/").text
    if how == "barred":
        membership.remove(room, otto, host=mina, for_good=True)
    else:
        chat.ignore(mina, otto, blocks=True)
    assert room.code not in you.get("/").text
    you.post("/accounts/logout/")
    assert room.code not in you.get("/").text
    assert room.code in client_of(jo).get("/").text


@pytest.mark.parametrize("how", ["barred", "locked"])
def test_a_clubs_page_has_no_button_for_a_table_that_would_refuse(how, mina, otto, jo, client_of):
    club = club_of(mina, otto, jo)
    room = club_table(club, mina, jo)
    membership.leave(room, jo)
    if how == "barred":
        membership.remove(room, otto, host=mina, for_good=True)
    else:
        act(client_of(mina), room, "door", is_locked="on")
    shown, button = client_of(otto).get(club.get_absolute_url()).text, f'value="{room.code}"'
    assert ("closed to you" in shown, button in shown) == (True, False)
    assert button in client_of(jo).get(club.get_absolute_url()).text  # Her seat is still there.


def test_only_members_are_led_from_a_table_to_its_club(mina, otto, client_of):
    club, member, visitor = club_of(mina), client_of(mina), client_of(otto)
    room, link = club_tables.open_table(row(club, mina), mina), club.get_absolute_url()
    membership.enter(room, otto, sit=True)

    def offered():
        return [link in page(each, room) for each in (member, visitor)]

    assert offered() == [True, False]
    assert "You’re a visitor" in page(visitor, room)
    starting.start(room, mina)
    assert offered() == [True, False]
    play_out(room)
    assert offered() == [True, False]
    assert [act(each, room, "leave").url for each in (visitor, member)] == ["/", link]
    assert offered() == [True, False]  # The room has closed.


def test_an_open_table_follows_joining_and_leaving_its_club(open_tab, mina, otto):
    club = club_of(mina)
    room = club_tables.open_table(row(club, mina), mina)
    membership.enter(room, otto, sit=True)
    tab = open_tab(otto, room)
    member = members.join(club, otto)
    tab.wait_for(club.get_absolute_url())
    tab.frames.clear()
    members.leave(member)
    tab.wait_for("You’re a visitor")
