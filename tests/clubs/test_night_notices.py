"""Members hear of a night that is new, moved or cancelled."""

import re

import pytest

from games.clubs.notices.nights import NEWS
from games.clubs.services import clubs, members, nights
from games.clubs.services import moderation as club_moderation
from games.notifications.services import mailing
from tests.support.calendars import go_to
from tests.support.cast import PASSWORD
from tests.support.groups import night_of, row
from tests.support.notices import confirm_address, told
from tests.support.pages import press

FORM = {"day": "2027-01-19", "time": "19:30", "zone": "Europe/London", "is_weekly": "False"}
WHEN = "19 January 2027, 19:30 UTC"
PLANNED = f"“Game night” in Tuesday Club is planned for {WHEN}. Can you come?"
MOVED = "“Game night” in Tuesday Club has moved to 19 January 2027, {} UTC. Can you come?"


@pytest.fixture
def night(club, mina):
    return night_of(club, mina)


@pytest.fixture
def change(club, night, mina, client_of):
    return lambda **fields: press(client_of(mina), club, f"nights/{night.pk}/", **FORM | fields)


def answer(night, user, *, is_coming):
    nights.answer(row(night.club, user), night.pk, night.moment_on(night.day), is_coming=is_coming)


def test_a_new_night_asks_until_it_is_answered(club, night, mina, otto, jo, client_of):
    assert [told(client_of(each)) for each in (mina, otto, jo)] == [[], [PLANNED], [PLANNED]]
    assert jo.notifications.get().path == f"{club.get_absolute_url()}#night-{night.pk}"
    answer(night, jo, is_coming=True)
    assert [told(client_of(each)) for each in (otto, jo)] == [[PLANNED], []]


def test_its_time_is_in_the_readers_zone(night, jo, client_of):
    client = client_of(jo)
    client.cookies["time_zone"] = "Asia/Tokyo"
    assert "20 January 2027, 04:30 JST" in told(client)[0]


def test_a_move_replaces_the_last_notice_even_if_it_moves_back(night, change, jo, client_of):
    answer(night, jo, is_coming=False)
    for hour in ("20:00", "20:00", "19:30"):
        change(time=hour)
        assert told(client_of(jo)) == [MOVED.format(hour)]
    assert jo.notifications.count() == 3


def test_a_new_name_or_note_is_no_news(change, jo, client_of):
    change(name="<b>%(club)s</b>", note="Bring biscuits")
    assert told(client_of(jo)) == [PLANNED.replace("Game night", "<b>%(club)s</b>")]
    assert jo.notifications.count() == 1


def test_cancelling_spares_those_who_were_not_coming(club, night, mina, otto, jo, client_of):
    answer(night, otto, is_coming=False)
    for _sent in range(2):
        press(client_of(mina), club, f"nights/{night.pk}/cancel/")
    assert told(client_of(jo)) == [f"The game night in Tuesday Club on {WHEN} is cancelled."]
    assert told(client_of(otto)) == []


def test_everyone_hears_that_a_weekly_night_is_cancelled(club, mina, jo, client_of):
    answer(night := night_of(club, mina, is_weekly=True), jo, is_coming=False)
    nights.cancel(row(club, mina), night.pk)
    assert told(client_of(jo)) == [
        f"The weekly game night in Tuesday Club is cancelled from {WHEN} on."
    ]


def test_it_clears_on_leaving_and_when_the_night_begins(club, night, otto, jo, client_of, clock):
    members.leave(row(club, otto))
    assert told(client_of(otto)) == []
    go_to(clock, 2027, 1, 19, 19, 30)
    assert told(client_of(jo)) == []


def test_a_night_that_a_moderator_deletes_leaves_no_word(club, night, jo, moderator, client_of):
    club_moderation.cancel_night(moderator, club, night.pk, "Rude.")
    assert told(client_of(jo)) == []


def test_past_the_days_limit_only_those_coming_hear(club, night, change, otto, jo, client_of):
    answer(night, jo, is_coming=True)
    while NEWS.spend(club.pk):
        pass
    change(time="20:00")
    assert [told(client_of(each)) for each in (otto, jo)] == [[], [MOVED.format("20:00")]]


def test_push_is_offered_once_someone_is_coming(club, night, jo, client_of):
    def is_offered():
        return "Be reminded before a game night" in client_of(jo).get(club.get_absolute_url()).text

    assert not is_offered()
    answer(night, jo, is_coming=True)
    assert is_offered()


def test_a_muted_organisers_words_reach_nobody_but_whoever_is_coming_hears_of_a_move(
    club, night, change, mina, otto, jo, client_of
):
    answer(night, jo, is_coming=True)
    for user in (otto, jo):
        user.ignores.create(other=mina)
    change(name="Rude words", time="20:00")
    assert [told(client_of(each)) for each in (otto, jo)] == [[], [MOVED.format("20:00")]]


def test_members_hear_that_the_club_has_closed(club, night, mina, jo, client_of):
    clubs.close(row(club, mina))
    closed = "Tuesday Club has closed, so its game nights and tournaments are off."
    assert [told(client_of(each)) for each in (mina, jo)] == [[], [closed]]


def test_news_of_a_night_outlasts_its_organisers_account(club, night, change, mina, jo, client_of):
    change(name="Mina’s night", time="20:00")
    nights.cancel(row(club, mina), night_of(club, mina).pk)
    press(client_of(mina), club, "announcements/new/", text="Goodbye")
    mina.delete()
    cancelled = f"The game night in Tuesday Club on {WHEN} is cancelled."
    assert told(client_of(jo)) == [cancelled, MOVED.format("20:00")]


def test_a_change_between_weekly_and_once_is_told(night, change, jo, client_of, clock):
    answer(night, jo, is_coming=True)
    change(is_weekly="True")
    assert told(client_of(jo)) == [
        f"“Game night” in Tuesday Club is now every week, from {WHEN} on."
    ]
    change(is_weekly="False")
    assert told(client_of(jo)) == [
        f"“Game night” in Tuesday Club is no longer weekly. The last is on {WHEN}."
    ]


def test_making_tonight_the_last_cancels_the_weeks_to_come(club, mina, jo, client_of, clock):
    night = night_of(club, mina, is_weekly=True)
    go_to(clock, 2027, 1, 19, 20, 0)
    night.is_weekly = False
    nights.save(row(club, mina), night)
    assert told(client_of(jo)) == [
        "The weekly game night in Tuesday Club is cancelled from 26 January 2027, 19:30 UTC on."
    ]


def test_a_mailed_link_leads_through_sign_in_to_the_night(
    club, mina, otto, client, settings, clock, run_tasks, mailoutbox
):
    settings.EMAIL_ENABLED, settings.SITE_URL = True, "http://testserver"
    confirm_address(otto)
    night = night_of(club, mina)
    clock.advance(mailing.UNREAD_FOR.total_seconds())
    mailing.queue_if_due()
    run_tasks()
    link = re.search(r"http://testserver(\S+)", mailoutbox[0].body)[1]
    sign_in_page = client.get(link)
    assert sign_in_page.status_code == 302
    answer = client.post(sign_in_page.url, {"login": "Otto", "password": PASSWORD}, follow=True)
    assert answer.redirect_chain[-1][0] == f"{club.get_absolute_url()}#night-{night.pk}"
