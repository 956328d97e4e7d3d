"""Changing one's own name, and what becomes of the old one."""

import json
from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import F
from django.test import Client

from accounts import moderation, renaming
from accounts.guests import create_guest
from accounts.likeness import name_key, shape_key
from accounts.models import FormerName, SiteSwitches, User
from games.api.services import bot_accounts
from games.errors import Refused
from games.moderation.services import reports
from games.rooms.services import chat, snapshot
from tests.support.cast import PASSWORD, lobby, table
from tests.support.pages import sign_in, unzipped
from tests.support.servers import manage
from tests.support.upgrades import upgraded


@pytest.fixture
def change(client_of):
    def post(user, name, password=PASSWORD):
        data = {"name": name, "password": password}
        page = client_of(user).post("/accounts/name/", data, follow=True)
        user.refresh_from_db()
        return page.text

    return post


def let_pass(**time):
    FormerName.objects.update(changed_at=F("changed_at") - timedelta(**time))


def sign_up(client, name):
    return client.post("/accounts/signup/", {"username": name, "password1": PASSWORD})


def play_as(client, name):
    return client.post("/new/", {"nickname": name, "game": "boyo"})


def test_a_member_signs_in_and_is_found_by_either_name(mina, change):
    assert "Use it when you sign in" in change(mina, "Wilma")
    for name in ("Wilma", "Mina", "mina"):
        sign_in(client := Client(), name)
        assert client.get("/").context["user"] == mina
    assert Client().get("/players/Mina/").url == "/players/Wilma/"


def test_a_member_must_give_their_password(mina, change):
    page = change(mina, "Wilma", "a wrong guess")
    assert ("isn’t your password" in page, 'value="Wilma"' in page) == (True, True)
    assert mina.name == "Mina"


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("0tto", "That name is taken"),
        ("Admin", "the site’s staff"),
        ("Mi na", "Use letters and digits"),
        ("x" * 90_000, "at most 20"),
        ("", "required"),
    ],
    ids=lambda text: text[:20],
)
def test_the_rules_for_new_names_apply_and_a_refusal_costs_nothing(name, why, mina, otto, change):
    assert why in change(mina, name)
    assert (mina.name, renaming.obstacle(mina)) == ("Mina", "")


@pytest.mark.parametrize("first", ["Wilma", "MINA", "Mína"])
def test_any_change_starts_a_wait_of_thirty_days(first, mina, change):
    assert "You can change your name again from" in change(mina, first)
    let_pass(days=29, hours=23)
    assert "You can change your name again from" in change(mina, "Mina")
    assert mina.name == first
    let_pass(hours=1)
    change(mina, "Mina")
    assert mina.name == "Mina"


def test_a_form_sent_twice_or_unchanged_changes_nothing_more(jo, change):
    change(jo, "Jo")
    assert renaming.obstacle(jo) == ""
    stale = User.objects.get(pk=jo.pk)
    for _ in range(2):
        assert "Your name is Jo Jo." in change(jo, "Jo Jo")
    renaming.change_own(stale, "Jo Jo")
    assert [each.name for each in jo.former_names.all()] == ["Jo"]


def test_of_two_who_race_for_a_name_the_second_is_refused(mina, monkeypatch):
    monkeypatch.setattr(SiteSwitches, "lock", lambda: User.objects.create_user("pia"))
    with pytest.raises(ValidationError, match="taken"):
        renaming.change_own(mina, "Pia")


def test_a_guest_who_signed_up_meanwhile_is_not_renamed(jo):
    User.objects.update(is_guest=False, username="Joanna")
    with pytest.raises(PermissionDenied):
        renaming.change_own(jo, "Pia")


@pytest.mark.parametrize("copy", ["Mina", "MlNA"])
def test_nobody_else_gets_an_earlier_username(copy, mina, otto, jo, moderator, change):
    change(mina, "Wilma")
    let_pass(days=1000)
    assert "is taken" in sign_up(Client(), copy).text
    assert "has that name" in play_as(Client(), copy).text
    assert "is taken" in change(otto, copy)
    assert "is taken" in change(jo, copy)
    with pytest.raises(Refused, match="is taken"):
        bot_accounts.create(copy, otto)
    with pytest.raises(ValidationError, match="kept for them"):
        moderation.rename(moderator, otto, copy, "")


def test_an_earlier_nickname_is_free_and_leads_nowhere(jo, change, client):
    change(jo, "Joanna")
    assert client.get("/players/Jo/").status_code == 404
    assert sign_up(client, "Jo").status_code == 302


@pytest.mark.parametrize("who", ["otto", "jo"])
def test_a_name_that_a_moderator_removed_is_not_taken_back(who, request, moderator, change):
    user = request.getfixturevalue(who)
    old = user.name
    moderation.rename(moderator, user, "Player7", "")
    assert "A moderator changed your name" in change(user, "Pia")
    let_pass(days=30)
    assert "A moderator removed that name" in change(user, old.upper())
    assert user.name == "Player7"
    change(user, "Pia")
    assert user.name == "Pia"


def test_nor_by_signing_up_or_out(jo, moderator, client_of):
    moderation.rename(moderator, jo, "Player7", "")
    client = client_of(jo)
    assert "removed that name" in sign_up(client, "Jo").text
    client.post("/accounts/logout/")
    assert "removed that name" in play_as(client, "Jo").text
    assert "removed that name" in sign_up(client, "Jo").text
    assert play_as(Client(), "Jo").status_code == 302


def test_a_moderator_can_pass_on_a_name_that_was_removed(mina, otto, moderator):
    for _ in range(2):
        moderation.rename(moderator, otto, "Player7", "")
    moderation.rename(moderator, mina, "Otto", "")
    assert (User.meant_by("otto"), otto.former_names.count()) == (mina, 1)


@pytest.mark.parametrize(("kind", "name"), [("warning", "Pia"), ("mute", "Jo"), ("ban", "Jo")])
def test_a_mute_or_a_ban_keeps_the_name_as_it_is(kind, name, jo, moderator, change):
    moderation.sanction(moderator, jo, kind, "Hush.", None)
    change(jo, "Pia")
    assert jo.name == name


def test_open_rooms_show_the_new_name(mina, jo, change):
    rooms = lobby("boyo", mina, jo), table("boyo", mina, jo)
    chat.say(rooms[0], jo, "Hello")
    before = [snapshot.read(room.pk) for room in rooms]
    change(jo, "Pia")
    for room, (old, played) in zip(rooms, before, strict=True):
        new, _ = snapshot.read(room.pk, old, played)
        assert (new.version > old.version, new.members[jo.pk].name) == (True, "Pia")
    assert "Pia" in {each.name for each in new.players}


def test_a_guest_cannot_pass_for_another_in_their_room(jo, change):
    lobby("boyo", create_guest("Pia"), jo)
    create_guest("Ada")
    assert "one of your rooms" in change(jo, "PIA")
    assert "Your name is Ada." in change(jo, "Ada")


def test_a_guests_names_follow_them_into_an_account(mina, jo, change, client_of):
    change(jo, "Pia")
    sign_in(client_of(jo), "Mina")
    assert [each.name for each in mina.former_names.all()] == ["Pia", "Jo"]
    assert renaming.obstacle(mina) == ""
    sign_up(client_of(ada := create_guest("Ada L")), "Countess")
    assert ([each.name for each in ada.former_names.all()], renaming.obstacle(ada)) == (
        ["Ada L"],
        "",
    )


def test_only_moderators_and_the_owner_see_earlier_names(mina, otto, moderator, change, client_of):
    report = reports.file(lobby("boyo", mina, otto), mina, otto, "player", "", None)
    change(otto, "Second")
    moderation.rename(moderator, otto, "Third", "")
    desk = client_of(moderator)
    for path in (f"accounts/user/{otto.pk}", f"games/report/{report.pk}"):
        page = desk.get(f"/admin/{path}/change/").text
        assert "<bdi>Otto</bdi></b>, until <time" in page
        assert "<bdi>Second</bdi></b>, until a moderator" in page
    assert list(desk.get("/admin/accounts/user/?q=second").context["cl"].result_list) == [otto]
    assert "Second" not in client_of(mina).get("/players/Third/").text
    account = json.loads(unzipped(client_of(otto).get("/my-data.zip"))["account.json"])
    changes = [(each["name"], each["changed_by"]) for each in account["name_changes"]]
    assert changes == [("Second", "moderator"), ("Otto", "player")]


def test_deleting_the_account_erases_and_frees_its_earlier_names(
    mina, otto, moderator, change, client_of
):
    chat.say(room := lobby("boyo", mina, otto), otto, "Hello")
    report = reports.file(room, moderator, mina, "player", "", None)
    change(otto, "Second")
    client_of(otto).post("/accounts/delete/", {"password": PASSWORD})
    report.refresh_from_db()
    assert [line["author"] for line in report.evidence] == [""]
    assert sign_up(Client(), "Otto").status_code == 302


@pytest.mark.slow
def test_an_upgrade_reserves_names_that_moderators_changed(tmp_path):
    with upgraded("0.2.0", "", tmp_path) as database:
        assert manage(tmp_path, "migrate", "accounts", "0012").returncode == 0
        with database:
            database.execute(
                "INSERT INTO accounts_formername (user_id, name, guest_id, joined_at) "
                "VALUES (1, 'Ian', NULL, '2026-12-26'), (1, 'Ian', 99, '2026-12-26')"
            )
        assert manage(tmp_path, "migrate").returncode == 0
        columns = "name_key, shape_key, is_nickname, changed_by"
        rows = list(database.execute(f"SELECT {columns} FROM accounts_formername ORDER BY id"))
    keys = name_key("Ian"), shape_key("Ian")
    assert rows == [(*keys, False, "moderator"), (*keys, True, "")]
