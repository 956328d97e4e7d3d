"""A page of preferences that was left open."""

import re

from games.notifications.models import Preferences, Way
from games.notifications.services import preferences
from tests.support.notices import NEWS, confirm_address

PAGE = "/notifications/preferences/"


def test_saving_it_changes_only_what_was_switched(news, mina, client_of, settings):
    settings.EMAIL_ENABLED = True
    confirm_address(mina)
    page = (client := client_of(mina)).get(PAGE).text
    form = dict.fromkeys(re.findall(r'name="([\w-]+)"[^>]* checked', page), "on")
    form["shown"] = re.findall(r'name="shown" value="(.*?)"', page)
    assert form["news-mail"] == form.pop("news-inbox")
    preferences.unsubscribe(Preferences.objects.get(user=mina))
    client.post(PAGE, form)
    stored = Preferences.objects.get(user=mina)
    assert [stored.wants(NEWS.topic, way) for way in (Way.INBOX, Way.MAIL)] == [False, False]
