"""Giving notices, and reading them as their readers would."""

import re
from html import unescape

from allauth.account.models import EmailAddress
from django.utils import timezone, translation

from games.notices import NoticeKind, Topic, notify

OUTDATED = set()  # The `about` of each notice that no longer holds.


def _word(notice):
    if notice.about in OUTDATED:
        return None
    where = f"{translation.get_language()} {timezone.get_current_timezone_name()}"
    return notice.facts.get("text", f"News {notice.about} in {where}")


NEWS = NoticeKind("news", Topic("news", "News", push=True, mail=True), _word)


def tell(*users, about=1, path="/leaderboard/", text=None, **details):
    facts = {"text": text} if text else None
    notify(NEWS, [user.pk for user in users], about=about, path=path, facts=facts, **details)


def confirm_address(user):
    user.email = f"{user.username.lower()}@example.org"
    user.save()
    EmailAddress.objects.create(user=user, email=user.email, verified=True, primary=True)


def inbox_of(client, query=""):
    page = client.get(f"/notifications/{query}").text
    return [unescape(each) for each in re.findall(r'id="notification-\d+"[^>]*>([^<]*)', page)]


def told(client):
    """The inbox, checked against the bell, which must not count what has stopped holding."""
    count, inbox = int(count_on(client)), inbox_of(client)
    assert count == len(inbox)
    return inbox


def count_on(client, path="/learn/"):
    [(hidden, count)] = re.findall(
        r'id="inbox-count"[^>]*?( hidden)?>([^<]*)', client.get(path).text
    )
    assert bool(hidden) == (count == "0")
    return count


def choose(client, **switches):
    """Save the preferences page, as in `news_mail=False`, with the rest left as drawn."""
    page = client.get("/notifications/preferences/").text
    data = dict.fromkeys(re.findall(r'name="([\w-]+)"[^>]* checked', page), "on")
    for name, value in switches.items():
        name = name if "quiet" in name else "-".join(name.rsplit("_", 1))
        data[name] = {True: "on", False: ""}.get(value, value)
    data["shown"] = re.findall(r'name="shown" value="(.*?)"', page)
    return client.post("/notifications/preferences/", data)
