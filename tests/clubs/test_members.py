"""Founding a club, joining it, roles, and people who come and go."""

import json
from datetime import timedelta

import pytest
from django.conf import settings
from django.test import Client

from accounts import moderation
from accounts.guests import create_guest
from accounts.models import SiteSwitches, User
from games.clubs.models import Club, Role
from games.clubs.services import clubs, members, tables
from games.errors import Refused
from games.rooms.services import housekeeping, membership
from tests.support.cast import PASSWORD, play_out
from tests.support.groups import club_match, club_of, club_table, night_of, points, row
from tests.support.pages import press, sign_in, unzipped


def owner_of(club):
    return club.members.get(role=Role.OWNER).user


def test_found_invite_and_keep_a_guests_place_on_signing_up(mina, client_of, client):
    page = client_of(mina).post("/clubs/new/", {"name": "  Tuesday <b>Club "}, follow=True)
    club = Club.objects.get()
    assert "Tuesday &lt;b&gt;Club" in page.text
    assert club.invitation_path in page.text
    outside = client.get(club.get_absolute_url())
    assert (outside.status_code, "Tuesday" in outside.text) == (403, False)
    assert client.get(f"{club.invitation_path}),").url == club.invitation_path
    page = client.post(club.invitation_path, {"nickname": "Sam"}, follow=True)
    assert "2 members" in page.text
    assert (
        club.invitation_key not in page.text + client.get(f"{page.wsgi_request.path}members/").text
    )
    assert "has that name" in Client().post(club.invitation_path, {"nickname": "sam"}).text
    client.post("/accounts/signup/", {"username": "Samuel", "password1": PASSWORD})
    assert client.get(club.invitation_path).url == club.get_absolute_url()
    assert [each.name for each in club.members.current()] == ["Mina", "Samuel"]


@pytest.mark.parametrize("name", ["", " ", "\u034f", "x" * 41, "x" * 50_000, "\0"])
def test_a_bad_name_gets_a_message(name, mina, client_of):
    assert "errorlist" in client_of(mina).post("/clubs/new/", {"name": name}).text
    assert not Club.objects.exists()


def test_a_renewed_invitation_replaces_the_old_one(club, mina, otto, client_of, client):
    old = club.invitation_path
    press(client_of(mina), club, "invitation/renew/")
    club.refresh_from_db()
    assert "was renewed" in client.post(old, {"nickname": "Sam"}).text
    assert client_of(otto).get(club.get_absolute_url()).status_code == 200
    SiteSwitches(pk=1, guests=False).save()
    assert "isn’t taking guests" in client.post(club.invitation_path, {"nickname": "Sam"}).text
    assert club.members.count() == 3


def test_removal_holds_through_a_sign_out_until_it_is_lifted(club, mina, otto, jo, client_of):
    club_match(club, mina, otto)
    before, owner, removed = points(club), client_of(mina), client_of(otto)
    room = club_table(club, mina, jo)
    press(owner, club, f"members/{row(club, otto).pk}/remove/")
    assert removed.get(club.get_absolute_url()).status_code == 403
    for table in (room, club_table(club, mina, jo)):
        assert "can’t join this room" in removed.post(table.get_absolute_url()).text
    removed.post("/accounts/logout/")
    assert "were removed" in removed.post(club.invitation_path, {"nickname": "Sam"}).text
    assert points(club) == before
    press(owner, club, f"members/{row(club, otto).pk}/pardon/")
    assert client_of(otto).post(club.invitation_path).url == club.get_absolute_url()
    assert client_of(otto).post(room.get_absolute_url()).status_code == 302
    assert points(club) == before


def test_someone_removed_in_a_match_finishes_it_and_is_then_shown_out(
    club, mina, otto, jo, django_capture_on_commit_callbacks
):
    room = club_table(club, mina, otto, jo)
    members.remove(row(club, mina), row(club, otto).pk)
    with django_capture_on_commit_callbacks(execute=True):
        assert not play_out(room).stand_ins
    assert [each.user for each in room.members.all()] == [mina, jo]
    assert row(club, otto).role == Role.REMOVED


def test_the_bots_of_someone_removed_go_too(
    club, mina, otto, robo, django_capture_on_commit_callbacks
):
    playing, waiting = club_table(club, mina, robo), tables.open_table(row(club, mina), mina)
    membership.enter(waiting, robo, sit=True)
    members.remove(row(club, mina), row(club, otto).pk)
    assert [each.room for each in robo.memberships.all()] == [playing]
    with django_capture_on_commit_callbacks(execute=True):
        play_out(playing)
    assert not robo.memberships.exists()


def test_roles_and_handing_over(club, mina, otto, jo, client_of):
    owner = client_of(mina)
    press(owner, club, f"members/{row(club, jo).pk}/organiser/", organises="")
    assert client_of(jo).get(f"{club.get_absolute_url()}nights/new/").status_code == 200
    assert press(client_of(jo), club, f"members/{row(club, otto).pk}/remove/").status_code == 403
    assert "A guest can’t own" in press(owner, club, f"members/{row(club, jo).pk}/owner/").text
    assert "Hand it over or close it" in press(owner, club, "leave/").text
    stale = row(club, mina)
    press(owner, club, f"members/{row(club, otto).pk}/owner/")
    assert (owner_of(club), row(club, mina).role) == (otto, Role.ORGANISER)
    with pytest.raises(Refused, match="Only the club’s owner"):
        clubs.close(stale)
    assert "You have left" in press(owner, club, "leave/").text


def test_one_club_cannot_reach_into_another(club, mina, otto, jo, client_of):
    other = club_of(otto, jo)
    result, night = club_match(other, otto, jo).club_result, night_of(other, otto)
    for action in (
        f"members/{row(other, jo).pk}/remove/",
        f"seasons/1/matches/{result.pk}/strike/",
        f"nights/{night.pk}/cancel/",
    ):
        press(client_of(mina), club, action)
    assert (row(other, jo).is_current, len(points(other)), other.nights.count()) == (True, 2, 1)


def test_a_closed_club_can_be_read_and_counts_nothing_more(club, mina, otto, client_of, client):
    club_match(club, mina, otto)
    before, room = points(club), club_table(club, mina, otto)
    press(client_of(mina), club, "close/")
    play_out(room)
    assert points(club) == before
    assert "This club is closed" in press(client_of(otto), club, "tables/new/").text
    assert "This club is closed" in client.post(club.invitation_path, {"nickname": "Sam"}).text
    assert client_of(otto).get(f"{club.get_absolute_url()}seasons/1/").status_code == 200


def test_a_deleted_owner_leaves_an_heir_and_the_standings(club, mina, otto, jo, client_of):
    club_match(club, mina, otto, jo)
    before = points(club)
    client_of(mina).post("/accounts/delete/", {"password": PASSWORD})
    assert owner_of(club) == otto
    assert points(club) == {name.replace("Mina", "Anonymous"): n for name, n in before.items()}
    client_of(otto).post("/accounts/delete/", {"password": PASSWORD})
    browser = client_of(jo)
    assert "Anonymous 2" in browser.get(club.get_absolute_url()).text
    assert owner_of(club) == jo
    browser.post("/accounts/logout/")
    club.refresh_from_db()
    assert club.is_closed


def test_only_a_ban_without_end_costs_the_owner_their_club(club, mina, otto, moderator):
    club_match(club, mina, otto)
    before = points(club)
    moderation.sanction(moderator, mina, "ban", "Cool off.", timedelta(hours=1))
    assert owner_of(club) == mina
    moderation.sanction(moderator, mina, "ban", "Enough.", None)
    assert (owner_of(club), points(club)) == (otto, before)


def test_a_stale_guest_keeps_their_name_in_the_standings(club, mina, jo, clock):
    club_match(club, mina, jo)
    before = points(club)
    clock.advance(settings.SESSION_COOKIE_AGE + 1)
    housekeeping.clear_stale()
    assert not User.objects.filter(pk=jo.pk).exists()
    assert (points(club), club.members.current().count()) == (before, 2)


def test_a_guest_who_signs_in_takes_their_place_and_points_along(club, mina, jo, client_of):
    club_match(club, mina, jo)
    before, pia = points(club), User.objects.create_user("Pia", password=PASSWORD)
    sign_in(client_of(jo), "Pia")
    assert (points(club)["Pia"], row(club, pia).role) == (before["Jo"], Role.MEMBER)


def test_a_guest_merges_with_a_member_but_never_scores_twice(club, mina, otto, jo, client_of):
    club_match(club, otto, jo)
    together = points(club)
    club_match(club, mina, jo)
    apart = points(club)["Jo"] - together["Jo"]
    sign_in(client_of(jo), "Otto")
    assert (points(club)["Otto"], points(club)["Jo"]) == (together["Otto"] + apart, together["Jo"])
    assert [each.name for each in club.members.current()] == ["Mina", "Otto"]


def test_being_a_guest_is_no_way_past_a_removal(club, mina, otto, jo, client_of):
    members.remove(row(club, mina), row(club, otto).pk)
    sign_in(client := client_of(jo), "Otto")
    assert client.get(club.get_absolute_url()).status_code == 403


def test_the_limits(club, mina, otto, monkeypatch, client_of):
    monkeypatch.setattr(members, "MAX_MEMBERS", 3)
    assert "is full" in client_of(create_guest("Sam")).post(club.invitation_path).text
    monkeypatch.setattr(clubs, "MAX_CLUBS", 1)
    assert "already in 1 club" in client_of(otto).post("/clubs/new/", {"name": "Two"}).text
    assert (Club.objects.count(), club.members.count()) == (1, 3)


def test_a_persons_own_data_has_their_clubs(club, otto, client_of):
    files = unzipped(client_of(otto).get("/my-data.zip"))
    assert json.loads(files["account.json"])["clubs"][0]["name"] == club.name
