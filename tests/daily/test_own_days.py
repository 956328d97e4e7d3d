"""A day is the player's own, and a deal is secret until its day has ended everywhere."""

from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from accounts import moderation
from accounts.models import Sanction
from games.daily.models import Attempt, Deal
from games.daily.services import standings
from tests.support.calendars import go_to
from tests.support.cast import play_out
from tests.support.daily import set_par, tried
from tests.support.pages import act, sign_in
from tests.support.upgrades import upgraded

LOS_ANGELES, TOKYO = "America/Los_Angeles", "Asia/Tokyo"


def play(client, zone="UTC", **data):
    client.cookies["time_zone"] = zone
    client.post("/daily/boyo/", data)
    play_out(Attempt.objects.latest("pk").match.room)
    return Attempt.objects.latest("pk")


def streak_seen_by(client):
    return client.get("/daily/").context["streak"]


def test_monday_morning_and_tuesday_evening_are_days_in_a_row(mina, client_of, clock):
    you = client_of(mina)
    go_to(clock, 2027, 1, 18, 17)
    play(you, LOS_ANGELES)
    go_to(clock, 2027, 1, 20, 2)
    play(you, LOS_ANGELES)
    set_par(1, 2)
    shared = you.get("/daily/boyo/").context["shown"].result.shared_text()
    assert "19 Jan 2027" in shared
    assert "2 days in a row" in shared
    go_to(clock, 2027, 1, 21, 7, 59)
    assert streak_seen_by(you) == 2
    go_to(clock, 2027, 1, 21, 8)
    assert streak_seen_by(you) == 0


def test_a_date_lost_over_the_date_line_keeps_the_streak(mina, client_of, clock):
    you = client_of(mina)
    go_to(clock, 2027, 1, 19, 4)  # Monday evening there.
    play(you, LOS_ANGELES)
    go_to(clock, 2027, 1, 19, 23)  # Wednesday morning there.
    assert str(play(you, TOKYO).deal.day) == "2027-01-20"
    assert streak_seen_by(you) == 2
    you.cookies["time_zone"] = LOS_ANGELES
    assert streak_seen_by(you) == 2


def test_another_zone_gives_no_second_try_and_no_practice(mina, client_of, clock):
    you = client_of(mina)
    go_to(clock, 2027, 1, 15, 20)
    play(you, TOKYO)
    play(you, LOS_ANGELES)
    for zone in (TOKYO, LOS_ANGELES, "Pacific/Kiritimati", "Etc/GMT+12"):
        you.cookies["time_zone"] = zone
        for path in ("", "2027-01-15/", "2027-01-16/"):
            assert you.post(f"/daily/boyo/{path}").url.startswith("/daily/")
    assert [each.counts for each in mina.attempts.all()] == [True, True]


@pytest.mark.parametrize(
    ("zone", "day", "reason"),
    [(LOS_ANGELES, 16, "hasn’t begun where you are"), (TOKYO, 15, "isn’t over everywhere yet")],
)
def test_a_secret_deal_is_dealt_only_on_its_day(zone, day, reason, mina, otto, client_of, clock):
    go_to(clock, 2027, 1, 15, 20)
    for elsewhere in (TOKYO, LOS_ANGELES):
        play(client_of(otto), elsewhere)
    set_par(40, 37)
    (you := client_of(mina)).cookies["time_zone"] = zone
    for send in (you.get, you.post):
        page = send(f"/daily/boyo/2027-01-{day}/").text
        assert page.count(reason) == 1
        assert ("Practise this deal" in page, "Par 77" in page) == (False, False)
    assert not mina.attempts.exists()


def test_a_try_that_ends_once_the_cards_are_open_is_practice(mina, client_of, clock):
    you = client_of(mina)
    you.post("/daily/boyo/")
    go_to(clock, 2027, 1, 16, 12)
    assert "finish it" not in you.get("/daily/").text
    assert "the rest of your try is practice" in you.get("/daily/boyo/2027-01-15/").text
    play_out(mina.attempts.get().match.room)
    page = you.get("/daily/boyo/2027-01-15/").text
    assert ("Your practice" in page, "Nobody finished" in page) == (True, True)
    assert streak_seen_by(you) == 0


@pytest.mark.parametrize("way_out", ["/accounts/logout/", "/accounts/delete/"])
@pytest.mark.parametrize("signs_in", [False, True])
def test_a_browsers_second_try_is_practice(way_out, signs_in, mina, client):
    client.post("/daily/boyo/", {"nickname": "First"})
    act(client, Attempt.objects.get().match.room, "leave")
    assert client.post(way_out).status_code == 302
    if signs_in:
        sign_in(client, "Mina")
    assert "This browser has had its try" in client.get("/daily/boyo/").text
    assert "Deal the cards" in client.get("/daily/boink/").text
    client.post("/daily/boyo/", {"nickname": "Second"})
    second = Attempt.objects.latest("pk")
    assert act(client, second.match.room, "hint").status_code == 409
    play_out(second.match.room)
    assert client.get(f"{second.match.get_absolute_url()}record.json").status_code == 403
    page = client.post("/daily/boyo/", follow=True).text
    assert ("Your practice" in page, "Nobody has finished" in page) == (True, True)
    assert Attempt.objects.latest("pk") == second


def test_a_browser_cannot_look_ahead_of_its_unfinished_try(mina, client_of):
    you = client_of(mina)
    table = you.post("/daily/boyo/").url
    you.post("/accounts/logout/")
    assert "hasn’t finished" in you.get("/daily/").text
    assert "hasn’t finished" in you.post("/daily/boyo/", {"nickname": "Scout"}).text
    sign_in(you, "Mina")
    assert (you.post("/daily/boyo/").url, Attempt.objects.count()) == (table, 1)


def test_a_shared_browser_keeps_its_try_when_a_former_user_plays_elsewhere(mina, client_of):
    shared = client_of(mina)
    shared.post("/accounts/logout/")
    play(client_of(mina))
    assert play(shared, nickname="Sibling").counts


def test_practice_as_a_guest_spends_the_accounts_try(mina, jo, client_of):
    play(you := client_of(jo))
    you.post("/accounts/logout/")
    play(you, nickname="Scout")
    sign_in(you, "Mina")
    assert client_of(mina).post("/daily/boyo/").url == "/daily/boyo/2027-01-15/"
    assert not mina.attempts.get().counts


def test_a_banned_player_is_off_the_board_until_the_ban_ends(mina, otto, moderator):
    def leader():
        return standings.Leaderboard(Deal.objects.get()).rows(1, None)[0].person.name

    tried(mina, score=9)
    tried(otto, score=4)
    moderation.sanction(moderator, otto, "ban", "Two accounts.", None)
    assert leader() == "Mina"
    Sanction.objects.update(expires_at=timezone.now())
    assert leader() == "Otto"


@pytest.mark.parametrize(("days_ago", "later_by"), [(1, 0), (-1, 12)])
@pytest.mark.slow
def test_an_upgrade_keeps_secret_only_what_has_not_opened(days_ago, later_by, tmp_path):
    day = datetime.now(UTC).replace(hour=0, minute=0, second=0, microsecond=0, tzinfo=None)
    day -= timedelta(days=days_ago)
    midnight, began = day + timedelta(days=1), day + timedelta(hours=23)
    changes = f"""
        UPDATE daily_deal SET day = '{day.date()}';
        UPDATE games_match SET secret_until = '{midnight}', started_at = '{began}' WHERE seed > '';
    """
    with upgraded("0.2.0", changes, tmp_path) as database:
        found = database.execute("""
            SELECT deal.secret_until, played.secret_until, counts, keeps_streak_until
            FROM daily_deal deal, daily_attempt JOIN games_match played ON played.id = match_id
        """).fetchall()
    opens = str(midnight + timedelta(hours=later_by))
    assert found == [(opens, opens, 1, str(began + timedelta(hours=48)))]


def test_a_streak_from_days_in_utc_goes_on_in_the_east(mina, client_of, clock):
    """Tuesday morning in Tokyo was stored as Monday, and Wednesday's comes next."""
    go_to(clock, 2027, 1, 18, 23)
    began = tried(mina).match.started_at
    Attempt.objects.update(keeps_streak_until=began + timedelta(hours=48))  # As the upgrade does.
    go_to(clock, 2027, 1, 20, 14)
    (you := client_of(mina)).cookies["time_zone"] = TOKYO
    assert streak_seen_by(you) == 1
    play(you, TOKYO)
    assert streak_seen_by(you) == 2
