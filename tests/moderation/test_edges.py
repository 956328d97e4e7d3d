"""Moderation and the site's switches, where two features meet."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from django.apps import apps
from django.contrib import admin
from django.contrib.auth.models import Group
from django.utils import timezone
from django.utils.html import strip_tags

from accounts import moderation
from accounts.models import ModeratorAction, Sanction, SiteSwitches, User
from games.matches.services import log
from games.models import BotProfile, ChatMessage, Match, Report, Room
from games.moderation.services import reports
from tests.support.cast import PASSWORD, lobby, play_out, table
from tests.support.pages import act


def test_a_double_press_gives_one_mute_and_lifting_ends_them_all(press, jo, client_of):
    for hours in (24, 24, 1):
        press(jo, "sanction:mute", hours=hours)
    assert Sanction.objects.count() == 2
    assert client_of(jo).get("/").text.count("You are muted") == 1
    press(Sanction.objects.first(), "lift")
    assert "You are muted" not in client_of(jo).get("/").text
    assert "already lifted" in press(Sanction.objects.last(), "lift").text


def test_a_report_sent_twice_is_one(mina, jo, client_of):
    room = lobby("boyo", mina, jo)
    for _ in range(2):
        assert (
            "Thank you" in act(client_of(mina), room, f"people/{jo.pk}/report", about="name").text
        )
    assert Report.objects.count() == 1


def test_the_longest_ban_is_the_one_explained(press, jo, client_of):
    for hours in (0, 1):
        press(jo, "sanction:ban", hours=hours)
    assert "banned until further notice" in client_of(jo).get("/").text


def test_a_warning_outlasts_its_length(mina, client_of):
    mina.sanctions.create(kind="warning", reason="Hush.", expires_at=timezone.now() - timedelta(1))
    for path in ("/", lobby("boyo", mina).get_absolute_url()):
        assert "has warned you" in client_of(mina).get(path).text


def test_a_page_from_the_last_match_puts_no_bot_in(press, moderator, mina, otto, client_of):
    room = table("boyo", mina, otto, rounds=1)
    desk = client_of(moderator).get(f"/admin/games/room/{room.pk}/change/").text
    play_out(room)
    act(client_of(mina), room, "rematch", game="boyo")
    stamp = re.search(r'name="stamp" value="(\w+)"', desk)[1]
    assert "earlier match" in press(room, "bot:1", stamp=stamp).text
    assert not log.load(Match.objects.last()).stand_ins


def test_a_hold_is_on_the_room(press, mina, otto, client_of):
    room, host = table("boyo", mina, otto), client_of(mina)
    act(host, room, "pause")
    press(room, "pause")
    assert "only a moderator" in act(host, room, "resume").text
    act(host, room, "end")
    for action in ("rematch", "start"):
        assert "only a moderator" in act(host, room, action, game="boyo").text
    press(room, "resume")
    assert act(host, room, "start").status_code == 204


@pytest.mark.parametrize("make", [lobby, table])
def test_the_banner_reaches_a_room_at_once_and_once(make, open_tab, mina, otto):
    tab = open_tab(mina, make("boyo", mina, otto))
    SiteSwitches(pk=1, banner="Back at nine").save()
    tab.wait_for("Back at nine")
    assert open_tab(otto, tab.room).frames[0].count("Back at nine") == 1


def test_a_profile_cannot_take_anothers_name(admin_client):
    casual = BotProfile.objects.filter(game_key="boyo").values().get(name="Casual")
    path = f"/admin/games/botprofile/{casual['id']}/change/"
    form = casual | {"name": "Expert", "playouts": ""}
    assert "has that name" in admin_client.post(path, form).text


def test_the_moderators_group_cannot_be_lost(admin_client, otto):
    group = Group.objects.get()
    path = f"/admin/auth/group/{group.pk}"
    assert admin_client.post(f"{path}/delete/", {"post": "yes"}).status_code == 403
    admin_client.post(f"{path}/change/", {"name": "Other"})
    assert Group.objects.get().name == "Moderators"
    group.delete()
    admin_client.post(f"/admin/accounts/user/{otto.pk}/change/", {"do": "appoint"})
    assert User.objects.get(pk=otto.pk).has_perms(moderation.permissions())


RIGHTS = {"is_active": "on", "is_staff": "on", "is_superuser": "on"}


@pytest.mark.parametrize("dropped", RIGHTS)
def test_the_only_admin_stays_one(dropped, client_of, db):
    admin = User.objects.create_superuser("Boss", password=PASSWORD)
    client, kept = client_of(admin), {name: "on" for name in RIGHTS if name != dropped}
    assert "only admin" in client.post(f"/admin/accounts/user/{admin.pk}/rights/", kept).text
    assert "only admin" in client.post("/accounts/delete/", {"password": PASSWORD}).text
    User.objects.create_superuser("Deputy")
    assert client.post(f"/admin/accounts/user/{admin.pk}/rights/", kept).status_code == 302


def test_staff_cannot_give_one_address_to_two(admin_client, otto):
    User.objects.create_user("Pia", "pia@example.org")
    data = {"email": "Pia@example.org", "is_active": "on"}
    answer = admin_client.post(f"/admin/accounts/user/{otto.pk}/rights/", data)
    assert "Another account has that address" in answer.text


def test_only_a_games_own_profiles_are_seated_and_lessons_need_none(mina, client_of):
    BotProfile.objects.update(is_offered=False)
    BotProfile.objects.create(name="Shark", game_key="boink")
    client = client_of(mina)
    assert client.post("/learn/boyo/").status_code == 302
    BotProfile.objects.filter(name="Regular").update(is_offered=True)
    refused = client.post("/play/", {"game": "boyo", "bots": 2, "profile": "Shark"})
    assert ("isn’t on offer for BOYO" in refused.text, Room.objects.count()) == (True, 1)


def test_evidence_holds_the_accuseds_older_lines_and_says_who_spoke(moderator, mina, jo, client_of):
    room = lobby("boyo", mina, jo)
    said = [(jo, "The abuse"), *[(mina, "Chatter")] * 25, (None, "Calm down")]
    ChatMessage.objects.bulk_create(ChatMessage(room=room, user=u, text=t) for u, t in said)
    report = reports.file(room, mina, jo, "player", "", None)
    desk = client_of(moderator).get(f"/admin/games/report/{report.pk}/change/").text
    assert re.search(r"<small>guest</small>\s*<bdi>The abuse", desk)
    assert re.search(r"Notice from staff:</em>\s*<bdi>Calm down", desk)


def test_a_moderator_cannot_read_a_report_on_themselves(moderator, mina, client_of, admin_client):
    report = reports.file(lobby("boyo", mina, moderator), mina, moderator, "player", "", None)
    desk, client = f"/admin/games/report/{report.pk}/change/", client_of(moderator)
    assert (client.get(desk).status_code, admin_client.get(desk).status_code) == (404, 200)
    for path in ("/admin/", "/admin/games/report/", desk.replace("change", "history")):
        assert "Report on Mod" not in client.get(path, follow=True).text


def test_the_log_says_which_way_a_switch_went(admin_client):
    left_on = {"guests": "on", "chat": "on", "api": "on"}
    admin_client.post("/admin/accounts/siteswitches/1/change/", left_on)
    assert "Sign ups: off, Public rooms: off" in ModeratorAction.objects.get().wording


def test_no_page_offers_what_is_off(mina, jo, client, client_of):
    room, playing = lobby("boyo", jo), table("boyo", jo, mina)
    SiteSwitches(pk=1, sign_ups=False, guests=False, public_rooms=False).save()
    offers = ["/signup/", 'name="nickname"', "a nickname", "as a guest", "is_public", "Public room"]
    offers.append("/password/reset/")
    paths = ["/", "/play/", "/new/", "/learn/boyo/", "/import/", "/accounts/login/", "/accounts/"]
    paths += ["/accounts/logout/", room.get_absolute_url(), playing.get_absolute_url()]
    paths.append("/accounts/password/change/")
    for each in (client, client_of(jo), client_of(mina)):
        for path in paths:
            text = each.get(path, follow=True).text
            assert [offer for offer in offers if offer in text] == [], path


def test_dates_follow_the_viewers_zone(moderator, mina, otto, client_of):
    room, client = table("boyo", mina, otto, rounds=1), client_of(mina)
    play_out(room)
    evening = datetime(2030, 1, 2, 3, 30, tzinfo=UTC)
    Match.objects.update(ended_at=evening)
    mina.sanctions.create(kind="mute", reason="Hush.", expires_at=evening)
    client.cookies["time_zone"] = "America/Los_Angeles"
    assert "1 Jan 2030" in client.get("/matches/?since=2030-01-01&until=2030-01-01").text
    assert client.get(room.match.get_absolute_url()).text.count("1 January 2030, 19:30 PST") == 2
    assert (
        "2030-01-01" in client.get(f"/matches/{room.match.slug}/record.json")["Content-Disposition"]
    )
    client.cookies["time_zone"] = "../../etc/passwd"
    assert "2 Jan 2030" in client.get("/matches/").text


def test_a_guest_cannot_be_made_an_admin(admin_client, jo):
    assert (
        "can’t be on the staff"
        in admin_client.post(f"/admin/accounts/user/{jo.pk}/rights/", RIGHTS).text
    )


def test_the_menu_lists_every_page_in_three_sections(admin_client):
    sections = admin_client.get("/admin/").context["app_list"]
    assert [str(each["name"]) for each in sections] == ["Moderation", "Games", "Site"]
    listed = {model["model"] for each in sections for model in each["models"]}
    assert listed == set(filter(admin.site.is_registered, apps.get_models()))


def test_a_groups_rights_are_named_in_the_readers_language(admin_client):
    admin_client.post("/accounts/language/", {"language": "de"})
    page = admin_client.get(f"/admin/auth/group/{Group.objects.get().pk}/change/").text
    assert ("Räume: moderieren" in page, "Can " in page) == (True, False)


def test_the_trail_leads_through_the_list_and_names_no_package(client_of, otto):
    client = client_of(User.objects.create_superuser("Root"))
    profile = BotProfile.objects.get(name="Casual", game_key="boyo")
    for path, trail in {
        "accounts/user/": "Home › Users",
        f"accounts/user/{otto.pk}/change/": f"Home › Users › {otto}",
        f"games/botprofile/{profile.pk}/change/": f"Home › Bot profiles › {profile}",
        f"games/botprofile/{profile.pk}/trial/": f"Home › Bot profiles › Trial of {profile}",
        f"accounts/user/{otto.pk}/history/": f"Home › Users › {otto} › Change history: {otto}",
        "accounts/siteswitches/1/change/": "Home › Site switches",
        "games/botprofile/add/": "Home › Bot profiles › Add bot profile",
    }.items():
        page = client.get(f"/admin/{path}").text
        drawn = re.search(r'class="breadcrumbs">(.*?)</div>', page, re.DOTALL)[1]
        assert " ".join(strip_tags(drawn).split()) == trail
