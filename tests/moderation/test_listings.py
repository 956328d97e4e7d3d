"""Moderating what clubs and tournaments publish."""

import re

import pytest
from django.urls import reverse

from accounts.models import ModeratorAction
from games.models import Report
from tests.support import pages
from tests.support.groups import club_of, listed, tournament_of
from tests.support.notices import told

FORM = {"name": "Ours", "round_count": 2, "has_final": "False", "timer": 30, "game": "boyo"}


@pytest.fixture(params=["club", "tournament"])
def place(request, mina, jo):
    if request.param == "club":
        return club_of(mina, jo, name="Ours")
    return tournament_of(mina, [jo], name="Ours")


def log():
    return [entry.wording for entry in ModeratorAction.objects.order_by("pk")]


def test_unlisting_holds_until_a_moderator_lifts_it(place, press, mina, client, client_of):
    def is_shown_after_asking():
        pages.press(client_of(mina), place, "settings/", is_listed="True", **FORM)
        return "Ours" in client.get("/clubs/").text

    listed(place)
    for _sent in range(2):
        press(place, "unlist")
    assert not is_shown_after_asking()
    settings = client_of(mina).get(f"{place.get_absolute_url()}settings/")
    assert "A moderator has unlisted it" in settings.text
    press(place, "allow")
    assert "Ours" not in client.get("/clubs/").text
    assert is_shown_after_asking()
    kind = place._meta.model_name
    assert log() == [f"Unlisted the {kind} Ours", f"Let the {kind} Ours be listed again"]


def test_deleting_an_announcement(place, press, mina, jo, client_of):
    pages.press(client_of(mina), place, "announcements/new/", text="Rude")
    button = f"delete:{place.announcements.get().pk}"
    assert button in press(place, button, reason="").text
    press(place, button)
    assert "already been deleted" in press(place, button).text
    assert told(client_of(jo)) == []
    kind = place._meta.model_name
    assert log() == [f"Deleted an announcement by Mina (user {mina.pk}) in the {kind} Ours"]


def test_closing_it_takes_back_all_that_it_published(place, press, mina, jo, client, client_of):
    pages.press(client_of(mina), listed(place), "announcements/new/", text="Rude")
    press(place, "close")
    assert told(client_of(jo)) == []
    assert "Ours" not in client.get("/clubs/").text


def report_link(client, path):
    return re.search(r'href="([^"]+/report/)"', client.get(path, follow=True).text)[1]


def test_a_stranger_reports_a_listing_once(place, mina, otto, moderator, client, client_of):
    link = report_link(client, listed(place, "<b>Rude</b>").get_absolute_url())
    assert "login" in client.get(link).url
    for _sent in range(2):
        assert "Thank you" in client_of(otto).post(link, {"note": "Look"}, follow=True).text
    report = Report.objects.get()
    assert (report.accused, report.reporter, report.note) == (mina, otto, "Look")
    page = client_of(moderator).get(reverse("admin:games_report_change", args=[report.pk])).text
    assert "Ours\n&lt;b&gt;Rude" in page
    admin_page = re.search(r'Posted in <a href="([^"]+)"', page)[1]
    assert 'value="unlist"' in client_of(moderator).get(admin_page).text
    type(place).objects.update(is_listed=False)
    assert client_of(otto).get(link).status_code == 404


def test_a_clubs_listed_tournament_is_reported_without_joining(mina, otto, client_of):
    listed(tournament_of(mina, club=listed(club_of(mina))))
    client_of(otto).post(report_link(client_of(otto), "/tournaments/listed/"))
    assert Report.objects.get().evidence[0]["place"] == "Winter Cup"


def test_a_report_keeps_an_announcement_that_is_then_deleted(place, mina, jo, client_of):
    pages.press(client_of(mina), place, "announcements/new/", text="Rude")
    assert "/report/" not in client_of(mina).get(place.get_absolute_url()).text
    client_of(jo).post(link := report_link(client_of(jo), place.get_absolute_url()))
    place.announcements.all().delete()
    assert client_of(jo).post(link).status_code == 404
    report = Report.objects.get()
    assert (report.accused, report.evidence[0]["text"]) == (mina, "Rude")
