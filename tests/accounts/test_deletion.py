"""The deletion page is true."""

import pytest
from django.apps import apps

from accounts import moderation
from accounts.guests import create_guest
from accounts.log_wording import LogKind
from accounts.models import ModeratorAction, User
from games.api.services import bot_accounts
from games.models import Report
from games.moderation.services import interventions, reports
from games.rooms.services import chat
from tests.support.bots import new_bot
from tests.support.cast import PASSWORD, lobby
from tests.support.groups import club_match, club_of, finish_round, started, tournament_of
from tests.support.pages import sign_in


def tables_holding(*words):
    return {
        model._meta.label
        for model in apps.get_models()
        for row in model._base_manager.values_list()
        if any(word.lower() in repr(row).lower() for word in words)
    }


@pytest.fixture
def delete(client_of):
    def delete(user):
        user.refresh_from_db()
        assert client_of(user).post("/accounts/delete/", {"password": PASSWORD}).url == "/"

    return delete


def test_no_name_that_they_went_by_stays_anywhere(mina, admin_user, client_of, delete):
    user = User.objects.create_user("First_name", password=PASSWORD)
    guest, bot = create_guest("Guest name"), new_bot("Bot_name", user)
    club_match(club_of(mina, user, guest), mina, user, guest)
    finish_round(started(mina, [mina, user, guest, create_guest("Ada")]))
    room = lobby("boyo", mina, user, guest)
    said = [chat.say(room, each, "Hello") for each in (mina, user, guest)]
    for accused in (user, guest, bot, mina):
        report = reports.file(room, admin_user, accused, "name", "", None)
        reports.resolve(admin_user, report, reports.DISMISSED, "", None)
    interventions.delete_message(admin_user, room, said[1].pk, "")
    moderation.sanction(admin_user, guest, "mute", "Hush.", None)
    sign_in(client_of(guest), "First_name")
    moderation.rename(admin_user, user, "Second_name", "")
    moderation.record(admin_user, LogKind.VOIDED, match="x", ratings=[[bot.for_log, -3]])
    admin = client_of(admin_user)
    admin.post(f"/admin/api/token/{bot.token.pk}/delete/", {"post": "yes"})
    rights = {"email": "own_address@example.org", "is_active": "on"}
    admin.post(f"/admin/accounts/user/{user.pk}/rights/", rights)
    moderation.record(user, LogKind.WATCHED, room=room.code)
    names = "First_name", "Second_name", "Guest name", "Bot_name", "own_address"
    assert tables_holding(*names) >= {"clubs.Member", "games.Player", "tournaments.Entrant"}

    delete(user)
    assert tables_holding(*names) == set()
    log = admin.get("/admin/accounts/moderatoraction/").text
    assert f"Renamed Anonymous (user {user.pk}) to Anonymous" in log
    assert "on Mina" in log
    desk = admin.get(f"/admin/games/report/{Report.objects.first().pk}/change/").text
    assert ("Report on Anonymous" in desk, "<bdi>Mina</bdi>" in desk) == (True, True)


def test_names_go_from_what_earlier_releases_stored(mina, otto, delete):
    sentences = [
        "Renamed {old} (user {id}) to {new}",
        "Lifted the mute of {new} (user {id})",
        "Deleted a message by {old} in room ABC234",
        "Dismissed report 4 on {new}",
        "{new}: Changed Active.",
        "Gave Ottoline (user 999) a warning, until lifted",
    ]
    for each in sentences:
        ModeratorAction.objects.create(action=each.format(old="Rude", new="Otto", id=otto.pk))
    line = {"author": "Rude", "by_accused": False}
    Report.objects.create(accused=mina, accused_name="Mina", evidence=[line])
    delete(otto)
    assert [entry.action for entry in ModeratorAction.objects.order_by("pk")] == [
        each.format(old="Anonymous", new="Anonymous", id=otto.pk) for each in sentences
    ]
    assert tables_holding("Rude") == set()


def test_a_namesake_keeps_their_name(moderator, mina, jo, delete):
    namesake = create_guest("Jo")
    chat.say(room := lobby("boyo", mina, namesake), namesake, "Hello")
    for accused in (namesake, mina):
        report = reports.file(room, moderator, accused, "name", "", None)
        reports.resolve(moderator, report, reports.DISMISSED, "", None)
    moderation.sanction(moderator, namesake, "mute", "Hush.", None)
    before = list(ModeratorAction.objects.values()), list(Report.objects.values())
    delete(jo)
    assert (list(ModeratorAction.objects.values()), list(Report.objects.values())) == before


def test_a_bot_that_is_deleted_alone_takes_its_name_too(moderator, otto):
    moderation.sanction(moderator, bot := new_bot("Bot_name", otto), "warning", "Slow.", None)
    bot_accounts.delete(bot)
    assert tables_holding("Bot_name") == set()


def test_the_page_says_what_else_goes(mina, otto, robo, jo, client_of):
    club_of(otto, jo, mina)
    club_of(otto, name="<Lonely>")
    tournament_of(otto)
    page = client_of(otto).get("/accounts/delete/").text
    for words in ("Club” passes to Mina", "&lt;Lonely&gt;” closes", "is called off", "Your bots"):
        assert words in page
    assert "Your club" not in client_of(mina).get("/accounts/delete/").text


def test_whoever_has_a_former_name_now_keeps_it(moderator, otto, delete):
    moderation.rename(moderator, otto, "Player7", "")
    moderation.record(User.objects.create_user("Otto"), LogKind.WATCHED, room="ABC234")
    delete(otto)
    assert ModeratorAction.objects.first().moderator == "Otto"
