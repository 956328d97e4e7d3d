"""What the admin's own lists say."""

from datetime import UTC, datetime

import pytest
from django.conf import settings
from django.utils import timezone, translation

from accounts.dates import spell_out
from accounts.models import ModeratorAction

LOG = "/admin/accounts/moderatoraction/"


@pytest.mark.parametrize(("count", "words"), [(1, "1 entry"), (101, "101 entries")])
def test_the_log_counts_entries(count, words, admin_client):
    ModeratorAction.objects.bulk_create(ModeratorAction(action="Did") for _ in range(count))
    page = admin_client.get(LOG).text
    assert (words in page, 'href="?p=2"' in page) == (True, count > 100)


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_a_list_gives_a_moment_as_every_page_does(language, admin_client):
    entry = ModeratorAction.objects.create(at=datetime(2027, 1, 15, 8, tzinfo=UTC))
    admin_client.cookies.load({"time_zone": "Europe/Berlin", "django_language": language})
    page = admin_client.get(LOG).text
    with translation.override(language), timezone.override("Europe/Berlin"):
        assert "09:00 CET" in spell_out(entry.at)
        assert spell_out(entry.at) in page
