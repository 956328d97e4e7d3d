"""Appointing staff, and what they can do about each other."""

import pytest
from django.core.exceptions import ValidationError
from django.test import Client

from accounts import moderation
from accounts.models import ModeratorAction, SiteSwitches, User
from games.models import Report
from games.moderation.services import reports
from tests.support.bots import new_bot
from tests.support.cast import PASSWORD, lobby
from tests.support.pages import sign_in


def page_of(user):
    return f"/admin/accounts/user/{user.pk}/change/"


def test_a_moderator_is_demoted_from_their_page_once(moderator, admin_client, client_of):
    theirs = client_of(moderator)
    assert 'value="demote"' in admin_client.get(page_of(moderator)).text
    for _ in range(2):
        admin_client.post(page_of(moderator), {"do": "demote"})
    assert (theirs.get("/admin/", follow=True).status_code, moderator.groups.count()) == (403, 0)
    assert "off the staff" in ModeratorAction.objects.get().wording


@pytest.mark.parametrize("kept", ["is_staff", "group"])
def test_a_half_demoted_moderator_is_appointed_again(kept, moderator, admin_client, client_of):
    if kept == "group":
        User.objects.filter(pk=moderator.pk).update(is_staff=False)
    else:
        moderator.groups.clear()
    assert 'value="appoint"' in admin_client.get(page_of(moderator)).text
    admin_client.post(page_of(moderator), {"do": "appoint"})
    assert client_of(moderator).get("/admin/games/report/").status_code == 200


def test_only_an_admin_demotes_and_never_an_admin(moderator, mina, admin_user, client_of):
    moderation.appoint(admin_user, mina, "")
    deputy = User.objects.create_superuser("Deputy")
    client_of(moderator).post(page_of(mina), {"do": "demote"})
    client_of(admin_user).post(page_of(deputy), {"do": "demote"})
    assert User.objects.filter(is_staff=True).count() == 4


def test_a_rename_takes_its_turn_with_sign_ups(moderator, otto, monkeypatch):
    monkeypatch.setattr(SiteSwitches, "lock", lambda: User.objects.create_user("pia"))
    with pytest.raises(ValidationError, match="has that name"):
        moderation.rename(moderator, otto, "Pia", "")


def test_someone_renamed_while_away_gets_in_until_their_old_name_is_taken(moderator, otto, client):
    moderation.rename(moderator, otto, "Player7", "")
    sign_in(client, "otto")
    assert client.get("/").context["user"].name == "Player7"
    assert "not correct" in sign_in(Client(), "Otto", "a wrong guess").text
    newcomer = User.objects.create_user("Otto", password=PASSWORD)
    sign_in(client := Client(), "Otto")
    assert client.get("/").context["user"] == newcomer


def desk_of_report(reporter, accused):
    report = reports.file(lobby("boyo", reporter), reporter, accused, "player", "Rude.", None)
    return f"/admin/games/report/{report.pk}/change/"


def test_a_moderator_closes_a_report_on_the_only_admin(moderator, mina, admin_user, client_of):
    desk, client = desk_of_report(mina, admin_user), client_of(moderator)
    assert client_of(admin_user).get(desk).status_code == 404
    page = client.get(desk).text
    assert ('value="dismiss"' in page, 'value="sanction:ban"' in page) == (True, False)
    assert "Only an admin" in client.post(desk, {"do": "sanction:ban", "reason": "Out."}).text
    client.post(desk, {"do": "dismiss"})
    assert Report.objects.get().outcome == "dismissed"


def test_a_report_on_staff_is_left_to_another_admin(moderator, mina, admin_user, client_of):
    User.objects.create_superuser("Deputy")
    page = client_of(moderator).post(desk_of_report(mina, admin_user), {"do": "dismiss"}).text
    assert ("Only an admin" in page, 'value="dismiss"' in page) == (True, False)
    assert Report.objects.get().outcome == ""


def test_an_admin_with_no_staff_reads_a_report_on_themselves_unsigned(
    mina, admin_user, admin_client
):
    desk = desk_of_report(mina, admin_user)
    for path in (desk, "/admin/games/report/"):
        page = admin_client.get(path).text
        assert ("Rude." in page, "Mina" in page) == (True, False)
    admin_client.post(desk, {"do": "dismiss"})
    assert Report.objects.get().outcome == "dismissed"


def test_a_report_on_a_moderators_bot_is_for_others(moderator, mina, admin_client, client_of):
    desk = desk_of_report(mina, new_bot("Robo", moderator))
    assert client_of(moderator).get(desk).status_code == 404
    assert "Mina" in admin_client.get(desk).text
