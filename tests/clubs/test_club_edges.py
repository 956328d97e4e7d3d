"""Where clubs meet accounts, old pages and time."""

from datetime import date, time

import pytest

from accounts.guests import create_guest
from accounts.models import User
from games.clubs.models import Role
from games.clubs.services import clubs, members, tables
from games.engine.moves import Move
from games.matches.services import log
from games.rooms.services import housekeeping, membership
from tests.support.cast import PASSWORD
from tests.support.clocks import DAY
from tests.support.groups import club_match, club_table, night_of, points, row
from tests.support.pages import press

NIGHT = {"day": "2027-06-05", "time": "19:30", "zone": "Europe/London", "is_weekly": "False"}


def switch_off(admin_client, user):
    admin_client.post(f"/admin/accounts/user/{user.pk}/rights/", {"username": user.username})
    user.refresh_from_db()
    assert not user.is_active


def test_deleting_an_account_does_not_lift_a_removal(club, mina, otto, client_of):
    members.remove(row(club, mina), row(club, otto).pk)
    (browser := client_of(otto)).post("/accounts/delete/", {"password": PASSWORD})
    assert not User.objects.filter(pk=otto.pk).exists()
    assert "were removed" in browser.post(club.invitation_path, {"nickname": "Sam"}).text
    room = tables.open_table(row(club, mina), mina)
    assert "can’t join" in browser.post(room.get_absolute_url(), {"nickname": "Sam"}).text
    members.pardon(row(club, mina), club.members.get(role=Role.REMOVED, user__isnull=False).pk)
    assert browser.post(club.invitation_path, {"nickname": "Sam"}).url == club.get_absolute_url()


def test_an_owner_whose_account_is_switched_off_is_replaced(club, mina, otto, admin_client):
    switch_off(admin_client, mina)
    assert row(club, otto).owns


def test_a_club_never_passes_to_an_account_that_is_switched_off(
    club, mina, otto, jo, admin_client, client_of
):
    switch_off(admin_client, otto)
    owner = client_of(mina)
    assert "can’t take the club" in press(owner, club, f"members/{row(club, otto).pk}/owner/").text
    owner.post("/accounts/delete/", {"password": PASSWORD})
    assert row(club, jo).owns


def test_a_guest_is_told_what_signing_out_costs(club, jo, client_of):
    assert "your clubs" in client_of(jo).get("/accounts/logout/").text
    assert "your clubs" not in client_of(create_guest("Sam")).get("/accounts/logout/").text


def test_someone_who_came_and_went_unseen_takes_up_no_name(club, mina, jo, client_of):
    (browser := client_of(jo)).post("/accounts/logout/")
    browser.post(club.invitation_path, {"nickname": "Jo"})
    club_match(club, mina, club.members.last().user)
    assert set(points(club)) == {"Mina", "Jo"}


def test_a_guest_who_is_gone_gives_way_to_an_account(club, mina, jo, clock, settings):
    club_match(club, mina, jo)
    clock.advance(settings.SESSION_COOKIE_AGE + 1)
    housekeeping.clear_stale()
    member = members.join(club, User.objects.create_user("Jo"))
    assert members.roster(club)[member.pk][1].name == "Jo"
    assert set(points(club)) == {"Mina", "Jo 2"}


def test_removing_or_closing_wakes_no_old_table(club, mina, otto, clock, monkeypatch):
    monkeypatch.setattr(membership, "MAX_OPEN_ROOMS", 1)
    membership.enter(room := tables.open_table(row(club, mina), mina), otto, sit=True)
    clock.advance(7 * DAY)
    members.remove(row(club, mina), row(club, otto).pk)
    assert (list(tables.listed(club)), room.members.get().user) == ([], mina)
    clubs.close(row(club, mina))
    assert membership.create(mina, club.game)


def test_a_match_that_everyone_walked_away_from_stops_being_listed(club, mina, otto, clock):
    room = club_table(club, mina, otto)
    clock.advance(7 * DAY)
    assert list(tables.listed(club)) == []
    log.append(room.match, Move("pause"))
    assert list(tables.listed(club)) == [room]


@pytest.mark.parametrize(
    ("day", "zone", "shown"),
    [
        (date(2027, 3, 28), "Europe/London", "28 March 2027, 02:30 BST"),  # 01:30 is skipped.
        (date(2027, 10, 31), "Europe/London", "31 October 2027, 01:30 BST"),  # It comes twice.
        (date(2027, 10, 31), "Europe/Paris", "31 October 2027, 02:30 CEST"),
    ],
)
def test_a_night_on_which_the_clocks_change(day, zone, shown, club, mina, client_of, clock):
    night_of(club, mina, day=date(2027, 1, 17), time=time(1, 30), is_weekly=True)
    clock.advance(((day - date(2027, 1, 15)).days - 1) * DAY)
    (client := client_of(mina)).cookies["time_zone"] = zone
    assert shown in client.get(club.get_absolute_url()).text


def test_a_date_that_could_be_read_two_ways_is_refused(club, mina, client_of):
    page = press(client_of(mina), club, "nights/new/", **NIGHT | {"day": "05/06/2027"})
    assert ("year, month and day" in page.text, club.nights.count()) == (True, 0)


def test_changing_a_night_that_was_cancelled_meanwhile(club, mina, client_of):
    action, client = f"nights/{night_of(club, mina).pk}/", client_of(mina)
    press(client, club, f"{action}cancel/")
    assert "has been cancelled" in press(client, club, action, **NIGHT).text
    assert not club.nights.exists()
