import re
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import moderation
from accounts.models import ModeratorAction, Sanction, User
from config.runtime.server.close_codes import NOT_ALLOWED
from games.engine.shuffle import Shuffle
from games.matches.services import log
from games.models import Room
from games.moderation.admin.dashboard import overview
from games.moderation.services import reports
from games.rooms.services import chat, presence
from tests.support.cast import logged, moves, stacked, table
from tests.support.pages import sign_in

DEAL = stacked("8S 3C 4C 5C", "8D 3D 4D 5D", then="AH KS")


def test_room_actions_reach_the_live_table_and_the_log(open_tab, press, mina, otto, jo):
    room = table("boyo", mina, otto, jo, public=True)
    tab, removed = open_tab(mina, room), open_tab(jo, room)
    assert "Give a reason" in press(room, "pause", reason="").text
    for button, shown in (
        ("pause", "is paused"),
        ("resume", "goes on"),
        ("bot:1", "standing in for Otto"),
    ):
        press(room, button)
        tab.wait_for(shown)
    press(room, "notice", text="Closing <soon>")
    tab.wait_for("Closing <soon>")
    press(room, f"remove:{jo.pk}")
    assert removed.wait_until_closed() == NOT_ALLOWED
    press(room, "unlist")
    assert press(room, "watch").url == room.get_absolute_url()
    press(room, "close")
    assert tab.wait_until_closed() == NOT_ALLOWED
    assert logged(room) == moves("pause, resume, 1 stand_in, 2 leave, close")
    assert Room.objects.filter(is_unlisted=True, is_closed=True, barred=jo).exists()
    assert (
        list(ModeratorAction.objects.values_list("moderator", "reason"))
        == [("Mod", "Be nice.")] * 8
    )


def test_the_admin_shows_nothing_hidden(admin_client, mina, otto):
    def desk(deal):
        played = (
            "0 peek 0, 0 ready, 1 ready, 0 draw, 0 peek_rival 1 1, 0 swap 1, 0 end_turn, 1 take 0"
        )
        room = table("boyo", mina, otto, deal=deal, played=played)
        page = admin_client.get(f"/admin/games/room/{room.pk}/change/").text
        return re.sub(r'value="\w{64}"', "", page.replace(room.code, ""))

    first = desk(DEAL)
    assert first == desk(
        Shuffle("other", stacked("2S 9C 9D 9H", "7D 6D 6H 6S", then="2H KC").stack)
    )
    assert "Mina peeked at Otto’s spot 2" in first
    assert (
        admin_client.get("/admin/games/room/?match__rounds__seed__startswith=s").status_code == 400
    )


def test_a_mute_reaches_both_tabs_says_why_and_can_be_lifted(open_tab, press, client_of, mina, jo):
    room = table("boyo", mina, jo)
    tabs = [open_tab(jo, room) for _ in range(2)]
    press(jo, "sanction:mute", hours=1)
    mute = Sanction.objects.get()
    for tab in tabs:
        tab.wait_for(f"muted until {mute.expires_at.day} {mute.expires_at:%B %Y, %H:%M} UTC: Be n")
    say = f"{room.get_absolute_url()}say/"
    assert "You are muted" in client_of(jo).post(say, {"text": "hi"}).text
    assert tabs[0].click("ready") is None
    press(mute, "lift")
    assert client_of(jo).post(say, {"text": "hi"}).status_code == 204


def test_a_ban_closes_both_tabs_and_ends_by_itself(open_tab, press, client_of, mina, otto):
    room = table("boyo", mina, otto)
    tabs = [open_tab(otto, room) for _ in range(2)]
    press(otto, "sanction:ban", hours=24)
    assert [tab.wait_until_closed() for tab in tabs] == [NOT_ALLOWED] * 2
    assert log.load(room.match).stand_ins == {1}
    banned = client_of(otto)
    assert "You are banned until" in banned.post(room.get_absolute_url()).text
    assert banned.get("/my-data.zip").status_code == 200
    Sanction.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert banned.get("/").status_code == 200


def test_a_warning_shows_until_it_is_read(press, otto, client_of):
    press(otto, "sanction:warning")
    client = client_of(otto)
    assert "has warned you: Be nice." in client.get("/").text
    client.post(f"/accounts/sanctions/{Sanction.objects.get().pk}/read/")
    assert "warned" not in client.get("/").text


def test_a_guests_mute_follows_them_into_an_account(press, jo, otto, client_of):
    press(jo, "sanction:mute")
    sign_in(client_of(jo), "Otto")
    assert Sanction.objects.get().user == otto


def test_the_queue_is_oldest_first_and_a_report_is_settled_once(
    press, moderator, client_of, mina, otto
):
    room = table("boyo", mina, otto)
    line = chat.say(room, otto, "<b>rude</b>")
    first, second = (reports.file(room, mina, otto, "message", note, line) for note in "<>")
    client = client_of(moderator)
    assert list(client.get("/admin/games/report/").context["cl"].result_list) == [first, second]
    assert "&lt;b&gt;rude" in client.get(f"/admin/games/report/{first.pk}/change/").text
    press(first, "dismiss")
    assert "already dealt with" in press(first, "sanction:ban").text
    assert (list(reports.queue(moderator)), Sanction.objects.count()) == ([second], 0)


def test_renaming_and_a_one_time_reset_link(press, mina, otto, client):
    assert "has that name" in press(otto, "rename", text="mina").text
    press(otto, "rename", text="Player7")
    link = re.search(r'value="(http\S+)"', press(otto, "reset").text)[1]
    form = client.get(link).url
    client.post(form, {"password1": "two red kings", "password2": "two red kings"})
    assert User.objects.get(username="Player7").check_password("two red kings")
    assert "has expired" in client.get(link).text


@pytest.mark.parametrize("button", ["sanction:ban", "rename", "reset"])
def test_a_moderator_cannot_act_on_staff(button, press, admin_user):
    assert "Only an admin" in press(admin_user, button, text="Nobody").text
    assert not ModeratorAction.objects.exists()


def test_only_an_admin_appoints_and_every_edit_is_logged(press, admin_client, otto):
    assert "Only an admin" in press(otto, "appoint").text
    admin_client.post(f"/admin/accounts/user/{otto.pk}/change/", {"do": "appoint"})
    assert User.objects.get(pk=otto.pk).has_perms(moderation.permissions())
    admin_client.post("/admin/accounts/siteswitches/1/change/", {"banner": "Hello"})
    assert [entry.wording[:13] for entry in ModeratorAction.objects.all()] == [
        "Site switches",
        "Made Otto (us",
    ]


def test_the_dashboard_counts_and_finds_stuck_tables(clock, mina, otto):
    stuck, paused, _ = (
        table("boyo", mina, otto, timer=15, played=each) for each in ("", "pause", "")
    )
    clock.advance(700)
    fine = table("boyo", mina, otto, timer=15)
    presence.publish({(room.pk, mina.pk): clock.now() for room in (stuck, paused, fine)})
    now = overview(mina)
    assert (now["live_count"], now["online"], now["today"], now["stuck"]) == (3, 1, 4, [stuck])


def test_a_banned_account_cannot_inherit_a_guests_seat(open_tab, press, client_of, mina, otto, jo):
    room = table("boyo", mina, jo)
    press(otto, "sanction:ban")
    sign_in(client_of(jo), "Otto")
    assert open_tab(otto, room).close_code == NOT_ALLOWED
    assert log.load(room.match).stand_ins == {1}
