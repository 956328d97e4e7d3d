"""The moderation log stores facts, and words them for each reader."""

import re
from datetime import UTC, datetime

import pytest
from django.contrib.auth.models import Group, Permission

from accounts import moderation, usual_reasons
from accounts.log_wording import LogKind
from accounts.models import ModeratorAction, Sanction, User
from games.models import BotProfile
from games.moderation.services import reports
from games.rooms.services import chat
from tests.support.cast import lobby, table

LOG = "/admin/accounts/moderatoraction/"


def wordings():
    return [entry.wording for entry in ModeratorAction.objects.reverse()]


def test_a_sanction_is_stored_as_facts_that_outlive_the_person(press, jo):
    press(jo, "sanction:mute", hours=1)
    person = {"name": jo.name, "id": jo.pk, "is_guest": True}
    until = Sanction.objects.get().expires_at.isoformat()
    jo.delete()
    entry = ModeratorAction.objects.get()
    assert (entry.kind, entry.facts) == ("timed_mute", {"person": person, "until": until})
    assert entry.wording.startswith(f"Gave {person['name']} (guest {person['id']}) a mute, until")
    assert "Gave" not in entry.action


def test_times_are_in_the_readers_zone(moderator, otto, client_of):
    until = datetime(2030, 1, 2, 3, 30, tzinfo=UTC).isoformat()
    moderation.record(moderator, LogKind.TIMED_BAN, person=otto.for_log, until=until)
    client = client_of(moderator)
    client.cookies["time_zone"] = "America/Los_Angeles"
    for path in (LOG, f"{LOG}{ModeratorAction.objects.get().pk}/change/"):
        assert "a ban, until 1 January 2030, 19:30 PST" in client.get(path).text


@pytest.mark.parametrize("kind", Sanction.Kind.values)
@pytest.mark.parametrize("hours", [0, 1])
def test_every_sanction_and_its_lifting_is_worded(kind, hours, press, otto):
    press(otto, f"sanction:{kind}", hours=hours)
    press(Sanction.objects.get(), "lift")
    given, lifted = wordings()
    until = r"\d+ \w+ \d+, \d\d:\d\d UTC" if hours and kind != "warning" else "lifted"
    assert re.fullmatch(rf"Gave Otto \(user {otto.pk}\) a {kind}, until {until}", given)
    assert lifted == f"Lifted the {kind} of Otto (user {otto.pk})"


def test_what_is_done_to_people_and_rooms_is_worded(press, mina, otto, jo):
    room = table("boyo", mina, otto, jo)
    line, report = chat.say(room, otto, "Rude"), reports.file(room, mina, otto, "name", "", None)
    press(report, "dismiss")
    press(room, "notice", text="100% %(room)s")
    notice = room.chat.get(user=None)
    for button in f"delete:{line.pk} delete:{notice.pk} watch pause resume bot:1".split():
        press(room, button)
    for button in (f"remove:{otto.pk}", "unlist", "close"):
        press(room, button)
    press(otto, "reset")
    press(otto, "rename", text="Player7")
    assert wordings() == [
        f"Dismissed report {report.pk} on Otto",
        f"Told room {room}: 100% %(room)s",
        f"Deleted a message by Otto in room {room}",
        f"Deleted a message by Moderator in room {room}",
        f"Went to watch room {room}",
        f"Paused room {room}",
        f"Resumed room {room}",
        f"Put a bot in the seat of Otto in room {room}",
        f"Removed Otto (user {otto.pk}) from room {room}",
        f"Unlisted room {room}",
        f"Closed room {room}",
        f"Made a password-reset link for Otto (user {otto.pk})",
        f"Renamed Otto (user {otto.pk}) to Player7",
    ]


def test_edits_in_the_admins_own_forms_are_worded(admin_client):
    switches = "/admin/accounts/siteswitches/1"
    data = {"sign_ups": "on", "guests": "on", "public_rooms": "on", "api": "on", "banner": "Hi"}
    for _ in range(2):
        admin_client.post(f"{switches}/change/", data)
    rights = {"permissions": Permission.objects.first().pk}
    admin_client.post(f"/admin/auth/group/{Group.objects.get().pk}/change/", rights)
    casual = BotProfile.objects.filter(game_key="boyo").values().get(name="Casual")
    admin_client.post("/admin/games/botprofile/add/", casual | {"name": "Shark", "playouts": ""})
    admin_client.post(f"/admin/games/botprofile/{casual['id']}/delete/", {"post": "yes"})
    assert wordings() == [
        "Site switches: Changed Chat: off, Banner: “Hi”.",
        "Site switches: No fields changed.",
        "Group “Moderators”: Changed Permissions.",
        "Bot profile “Shark (BOYO)”: Added.",
        "Bot profile “Casual (BOYO)”: Deletion",
    ]
    assert ModeratorAction.objects.last().facts["changes"] == [["chat", False], ["banner", "Hi"]]
    assert "Changed Chat: off, Banner: “Hi”." in admin_client.get(f"{switches}/history/").text


def test_old_and_new_entries_show_and_are_found(press, moderator, mina, client_of):
    ModeratorAction.objects.create(moderator="Mod", action="Gave Zoë (user 9) a warning")
    room = lobby("boyo", mina)
    press(User.objects.create_user("Zoë"), "sanction:ban", hours=0)
    press(room, "unlist")
    by_name, by_code = (client_of(moderator).get(LOG, {"q": q}) for q in ("Zoë", room.code))
    assert (by_name.context["cl"].result_count, by_code.context["cl"].result_count) == (2, 1)
    assert "Gave Zoë (user 9) a warning" in by_name.text
    assert "a ban, until lifted" in by_name.text
    assert f"Unlisted room {room}" in by_code.text


def test_a_usual_reason_is_stored_as_its_key(press, mina, otto, monkeypatch):
    monkeypatch.setattr(usual_reasons, "gettext", str.upper)
    report = reports.file(lobby("boyo", mina, otto), mina, otto, "name", "", None)
    press(report, "sanction:warning", reason=usual_reasons.NAME.upper())
    press(mina, "sanction:warning", reason="My own words.")
    assert otto.sanctions.get().reason == usual_reasons.NAME
    assert otto.sanctions.get().explanation.endswith("YOUR NAME IS NOT ACCEPTABLE HERE.")
    assert mina.sanctions.get().explanation.endswith("My own words.")


@pytest.mark.parametrize("key", ["moderator", "q"])
def test_the_log_is_filtered_and_searched_by_moderator(key, moderator, otto, client_of):
    moderation.record(moderator, LogKind.BAN, person=otto.for_log)
    moderation.record(User.objects.create_superuser("Root"), LogKind.BAN, person=otto.for_log)
    page = client_of(moderator).get(LOG, {key: "Root"})
    assert "<summary>Who</summary>" in page.text
    assert [entry.moderator for entry in page.context["cl"].result_list] == ["Root"]
