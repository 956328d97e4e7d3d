"""What is pushed or mailed, and when. The clock starts at 08:00 UTC."""

import logging
import re
from datetime import UTC, datetime, time, timedelta
from email import message_from_bytes
from zoneinfo import ZoneInfo

import pytest
from allauth.account.models import EmailAddress
from django.conf import settings as configured
from django.core.mail import EmailMessage
from django.test import Client
from django.urls import reverse

from accounts import moderation
from accounts.models import SiteSwitches
from config.runtime.logs import MaskingFormatter
from games import clock as table_clock
from games.notices import withdraw
from games.notifications import kinds, quiet_hours
from games.notifications.models import Notification, Preferences
from games.notifications.push import sending
from games.notifications.services import mailing, pushing
from games.rooms.services import presence
from tests.support.cast import lobby, session_of
from tests.support.clocks import DAY
from tests.support.notices import NEWS, OUTDATED, choose, confirm_address, inbox_of, tell

pytestmark = pytest.mark.usefixtures("news")
HOUR = 3600
PREFERENCES = "/notifications/preferences/"


@pytest.fixture
def pushed(mina, monkeypatch):
    """The sentences that are handed on for Mina's device."""
    mina.push_subscriptions.create(endpoint="https://push.example/1", session_key=session_of(mina))
    monkeypatch.setattr(sending, "queue", lambda batch: found.extend(map(kinds.wording, batch)))
    found = []
    return found


@pytest.fixture
def you(mina, client_of):
    return client_of(mina)


@pytest.fixture
def mails(mina, settings, mailoutbox):
    settings.EMAIL_ENABLED, settings.SITE_URL = True, "http://cards.example"
    confirm_address(mina)
    return mailoutbox


def keep_quiet(client, start, end):
    return choose(client, is_quiet=True, quiet_from=start, quiet_until=end)


@pytest.mark.parametrize(
    ("hours", "moment", "chance"),
    [
        ("22:00 08:00", "01-15 20:59", "01-15 20:59"),
        ("22:00 08:00", "01-15 21:00", "01-16 07:00"),
        ("22:00 08:00", "01-16 03:00", "01-16 07:00"),
        ("22:00 08:00", "01-16 07:00", "01-16 07:00"),
        ("09:00 17:00", "01-15 12:00", "01-15 16:00"),
        ("09:00 17:00", "01-15 23:00", "01-15 23:00"),
        ("22:00 08:00", "03-27 22:00", "03-28 06:00"),  # The clocks go forward.
        ("22:00 02:30", "03-27 22:00", "03-28 01:30"),  # And skip 02:30.
        ("22:00 08:00", "10-30 22:00", "10-31 07:00"),  # They go back.
        ("22:00 02:30", "10-30 22:00", "10-31 00:30"),
        ("22:00 02:30", "10-31 01:10", "10-31 01:30"),  # The second 02:10.
    ],
)
def test_quiet_hours_follow_berlins_wall_clock(hours, moment, chance):
    def in_utc(text):
        return datetime.fromisoformat(f"2027-{text}").replace(tzinfo=UTC)

    start, end = map(time.fromisoformat, hours.split())
    found = quiet_hours.first_chance(in_utc(moment), start, end, ZoneInfo("Europe/Berlin"))
    assert found == in_utc(chance)


def test_a_notice_is_pushed_once_in_its_readers_language_and_zone(mina, otto, you, pushed, wait):
    you.cookies["time_zone"] = "Asia/Tokyo"
    you.get("/", headers={"Accept-Language": "de"})
    you.cookies["time_zone"] = "Nowhere/Known"
    you.get("/", headers={"Accept-Language": "de"})
    for _again in range(2):
        tell(mina, otto)
        wait()
    assert pushed == ["News 1 in de Asia/Tokyo"]


def test_two_processes_that_both_find_it_due_push_it_once(mina, pushed, monkeypatch):
    def overtaken(batch):
        monkeypatch.setattr(pushing, "_chances", chances)
        found = chances(batch)
        pushing.push_due.call()
        return found

    chances = pushing._chances
    monkeypatch.setattr(pushing, "_chances", overtaken)
    tell(mina)
    pushing.push_due.call()
    assert len(pushed) == 1


def test_it_is_still_due_if_it_could_not_be_handed_on(mina, pushed, monkeypatch):
    tell(mina)
    with monkeypatch.context() as broken:
        broken.setattr(sending, "queue", None)
        with pytest.raises(TypeError):
            pushing.push_due.call()
    pushing.push_due.call()
    assert len(pushed) == 1


def test_after_quiet_hours_only_what_is_still_of_use_is_pushed(mina, you, pushed, wait):
    you.cookies["time_zone"] = "America/New_York"  # Where it is 03:00.
    keep_quiet(you, "22:00", "07:30")
    for number, name in enumerate(("kept", "withdrawn", "outdated")):
        tell(mina, about=number, text=name)
    tell(mina, about=3, expires_at=table_clock.now_datetime() + timedelta(hours=1))
    tell(mina, about=4, path="/matches/")
    wait()
    withdraw(NEWS, about=1)
    you.get("/matches/")
    wait(4.5 * HOUR - 1)
    assert pushed == []
    OUTDATED.add(2)
    wait(1)
    assert pushed == ["kept", None]  # Sending drops the one that has no sentence any more.


def test_ending_quiet_hours_frees_what_waited(mina, you, pushed, wait):
    keep_quiet(you, "07:00", "20:00")
    tell(mina)
    wait()
    assert pushed == []
    choose(you, is_quiet=False)
    wait()
    assert len(pushed) == 1


def test_nothing_is_pushed_about_the_page_that_they_are_looking_at(mina, pushed, wait, clock):
    here, forgotten = lobby("boyo", mina), lobby("boink", mina)
    looked_at = map(presence.page_place, [here.get_absolute_url(), "/friends/"])
    places = [here.pk, forgotten.pk, presence.ANY_PAGE, *looked_at]
    presence.publish({(place, mina.pk): clock.now() for place in places})
    tell(mina, about=1, path=here.get_absolute_url(), text="here")
    tell(mina, about=2, path="/friends/?from=push#askers", text="also here")
    tell(mina, about=3, path=forgotten.get_absolute_url(), text="only connected")
    wait()
    wait(HOUR)
    assert pushed == ["only connected"]


@pytest.mark.parametrize("is_looking", [True, False])
def test_an_inbox_that_redraws_itself_is_seen_only_if_looked_at(
    is_looking, mina, you, pushed, wait, clock
):
    if is_looking:
        presence.publish({(presence.page_place("/notifications/"), mina.pk): clock.now()})
    tell(mina, text="Fresh news")
    assert "Fresh news" in you.get("/notifications/", headers={"HX-Request": "true"}).text
    wait()
    assert pushed == ([] if is_looking else ["Fresh news"])


def test_each_way_is_chosen_by_itself(mina, you, pushed, mails, wait):
    choose(you, news_inbox=False, news_mail=False)
    tell(mina, about=1, text="pushed")
    wait()
    wait(HOUR)
    choose(you, news_push=False, news_mail=True)
    tell(mina, about=2, text="mailed")
    wait()
    wait(HOUR)
    [mail] = mails
    assert (pushed, inbox_of(you)) == (["pushed"], [])
    assert ("mailed" in mail.body, "pushed" in mail.body) == (True, False)


def test_nothing_is_sent_to_someone_banned_since(mina, moderator, pushed, mails, wait):
    tell(mina)
    moderation.sanction(moderator, mina, "ban", "No.", None)
    wait(HOUR)
    assert (pushed, mails) == ([], [])


def test_only_what_they_can_use_is_offered(mina, jo, you, client_of, settings):
    def offered(client, **options):
        page = client.get(PREFERENCES, **options).text
        found = re.findall(r'name="shown" value="((?:news|rematches|reports)-\w+|is_quiet)', page)
        return set(found), "Confirm an email address" in page

    plain = {"news-inbox", "rematches-inbox"}
    assert offered(you) == (plain, False)
    assert offered(you, secure=True)[0] - plain == {"news-push", "rematches-push", "is_quiet"}
    settings.EMAIL_ENABLED = True
    assert [offered(you), offered(client_of(jo))] == [(plain, True), (plain, False)]
    confirm_address(mina)
    assert offered(you) == (plain | {"news-mail", "is_quiet"}, False)


def test_an_old_page_changes_only_what_it_showed(mina, you, mails, wait):
    keep_quiet(you, "22:00", "08:00")
    you.post(PREFERENCES, {"shown": ["news-inbox:True"], "news-inbox": "on"})
    stored = Preferences.objects.get()
    assert (stored.quiet_from, stored.choices.count()) == (time(22), 0)


@pytest.mark.parametrize(
    ("start", "end", "message"),
    [("22:00", "", "Say when"), ("22:00", "22:00", "same time"), ("25:00", "08:00", "valid time")],
)
def test_bad_quiet_hours_are_explained_and_lose_nothing(start, end, message, you, pushed):
    answer = choose(you, is_quiet=True, quiet_from=start, quiet_until=end, reviews_push=True)
    assert message in answer.text
    assert re.search(r'name="reviews-push"[^>]* checked', answer.text)
    assert not Preferences.objects.exists()


def test_an_unread_inbox_is_mailed_once_in_one_message(mina, mails, wait):
    tell(mina, about=1, text="Tom & Jerry", path="/rules/boyo/")
    wait(HOUR - 1)
    tell(mina, about=2, text="Second")
    assert mails == []
    wait(1)
    wait(DAY)
    mailing.send_digest.enqueue(mina.pk, list(Notification.objects.values_list("pk", flat=True)))
    wait()
    [mail] = mails
    assert mail.to == ["mina@example.org"]
    assert mail.subject == "2 notifications are waiting for you at BOYO & Boink"
    link = re.search(r"Second\nhttp://cards.example(\S+)\n\nTom & Jerry\n", mail.body)[1]
    assert link == reverse("open_notification", args=[mina.notifications.first().pk])


def test_a_mail_comes_from_the_site_by_its_own_name(mina, mails, wait):
    SiteSwitches(pk=1, name="Oak Club").save()
    tell(mina)
    wait(HOUR)
    assert [mail.from_email for mail in mails] == ["Oak Club <boyoboink@localhost>"]


def test_a_steady_stream_makes_three_mails_a_day(mina, mails, wait):
    for number in range(24):
        tell(mina, about=number, text=f"<{number}>")
        wait(HOUR)
    assert len(mails) == 3
    wait(8 * HOUR)
    listed = re.findall(r"<(\d+)>", "".join(each.body for each in mails))
    assert sorted(map(int, listed)) == list(range(24))


def test_a_long_mail_points_to_the_inbox(mina, mails, wait):
    for number in range(23):
        tell(mina, about=number)
    wait(HOUR)
    assert "There are 3 more in your inbox:\nhttp://cards.example/notifications/\n" in mails[0].body


def test_what_was_seen_or_is_over_is_not_mailed(mina, you, mails, wait):
    tell(mina, about=1)
    inbox_of(you)
    tell(mina, about=2, path="/matches/")
    you.get("/matches/")
    tell(mina, about=3)
    OUTDATED.add(3)
    wait(HOUR)
    assert mails == []


def test_mail_waits_for_the_end_of_quiet_hours(mina, you, mails, wait):
    keep_quiet(you, "08:30", "12:00")
    tell(mina)
    wait(4 * HOUR - 1)
    assert mails == []
    wait(1)
    assert len(mails) == 1


def test_an_unconfirmed_address_gets_none(mina, jo, mails, wait):
    EmailAddress.objects.update(verified=False)
    EmailAddress.objects.create(user=mina, email="other@example.org", verified=True)
    tell(mina, jo)
    wait(HOUR)
    assert mails == []


def test_a_mail_is_tried_again_without_what_was_read_meanwhile(mina, you, mails, wait, monkeypatch):
    def refuse(message):
        raise ConnectionRefusedError

    tell(mina, about=1, text="Read", path="/matches/")
    tell(mina, about=2, text="Waiting")
    with monkeypatch.context() as down:
        down.setattr(EmailMessage, "send", refuse)
        wait(HOUR)
    you.get("/matches/")
    wait(60)
    [mail] = mails
    assert ("Waiting" in mail.body, "Read" in mail.body) == (True, False)


def test_with_no_site_url_links_lead_where_they_last_came(mina, you, mails, wait, settings):
    settings.SITE_URL = ""
    tell(mina, about=1)
    wait(HOUR)
    assert mails == []
    you.get("/", headers={"Host": "192.168.1.5:8000"})
    tell(mina, about=2)
    wait(HOUR)
    assert (
        f"http://192.168.1.5:8000/notifications/{mina.notifications.first().pk}/" in mails[0].body
    )


def test_one_press_unsubscribes_and_opening_the_link_does_not(mina, you, mails, wait):
    def is_mailed(about):
        before = len(mails)
        tell(mina, about=about)
        wait(8 * HOUR)
        return len(mails) > before

    choose(you, news_mail=False)
    choose(you, news_mail=True)
    assert is_mailed(1)
    sent = message_from_bytes(mails[0].message().as_bytes())
    assert sent["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    path = re.fullmatch(r"\s*<http://cards.example(\S+)>", sent["List-Unsubscribe"])[1]
    program = Client(enforce_csrf_checks=True)
    assert path in mails[0].body
    assert "Stop mail" in program.get(path).text
    assert program.post(f"{path[:-2]}x/").status_code == 404
    assert is_mailed(2)
    for _twice in range(2):
        program.cookies.clear()
        assert program.post(path, {"List-Unsubscribe": "One-Click"}).status_code == 200
    assert not is_mailed(3)
    choose(you, news_mail=True)
    assert is_mailed(4)

    masking = configured.LOGGING["formatters"]["masking"]
    formatter = MaskingFormatter("%(message)s", masking["secret_paths"])
    line = formatter.format(logging.makeLogRecord({"msg": f"POST {path}"}))
    assert line == "POST /notifications/unsubscribe/***/"
