from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from accounts import moderation
from accounts.guests import create_guest
from accounts.models import User
from games import clock as table_clock
from games.models import Report, Room
from games.rooms.services import housekeeping, membership
from tests.support.cast import lobby, play_out, table
from tests.support.clocks import DAY
from tests.support.daily import tried
from tests.support.tasks import thinking_here
from tests.support.upgrades import upgraded


@pytest.fixture
def tidy(run_tasks, monkeypatch):
    monkeypatch.setattr(timezone, "now", table_clock.now_datetime)

    def run():
        housekeeping.queue_tidying()
        run_tasks()

    return run


def test_clearing_keeps_what_people_can_come_back_to(clock, mina, jo, client_of, capsys):
    User.objects.update(date_joined=table_clock.now_datetime())
    old = table("boyo", mina, jo)
    play_out(old)
    clock.advance(timedelta(days=358).total_seconds())
    recent_guest = create_guest("Pia")
    User.objects.filter(pk=recent_guest.pk).update(date_joined=table_clock.now_datetime())
    waiting, emptied = lobby("boyo", mina), lobby("boyo", recent_guest)
    membership.leave(emptied, recent_guest)
    clock.advance(8 * DAY)

    call_command("clear_stale", dry_run=True)
    assert (capsys.readouterr().out, Room.objects.count()) == (
        "Would clear guests: 1, rooms: 2.\n",
        3,
    )
    call_command("clear_stale")
    assert (list(Room.objects.all()), set(User.objects.all())) == ([waiting], {mina, recent_guest})
    assert ">Jo<" in client_of(mina).get(f"{old.match.get_absolute_url()}replay/").text


def test_an_unused_room_stays_while_its_host_still_comes(clock, mina, otto, jo):
    kept, _of_an_absent_host = lobby("boyo", mina), lobby("boyo", otto)
    Room.objects.filter(pk=lobby("boyo", jo).pk).update(host=None)
    clock.advance(91 * DAY)
    User.objects.filter(pk=mina.pk).update(last_visit=table_clock.now_datetime())
    call_command("clear_stale")
    assert list(Room.objects.all()) == [kept]


def test_signing_in_counts_as_coming(clock, mina, client_of, tidy):
    kept = lobby("boyo", mina)
    clock.advance(91 * DAY)
    client_of(mina)
    tidy()
    assert list(Room.objects.all()) == [kept]


def test_a_room_stays_while_a_report_on_it_is_open(clock, mina, otto, tidy):
    membership.leave(room := lobby("boyo", mina), mina)
    Report.objects.create(room=room, accused=mina, reporter=otto)
    clock.advance(8 * DAY)
    tidy()
    assert Room.objects.exists()
    Report.objects.update(outcome=Report.Outcome.DISMISSED)
    tidy()
    assert (Room.objects.exists(), Report.objects.exists()) == (False, True)


def test_a_guest_stays_while_on_a_board_or_banned(clock, jo, moderator, tidy, monkeypatch):
    monkeypatch.setattr("games.daily.services.days.ROUNDS", 1)
    attempt, banned, _gone = tried(jo), create_guest("Ben"), create_guest("Gone")
    moderation.sanction(moderator, banned, "ban", "Enough.", None)
    clock.advance(400 * DAY)
    with thinking_here(lambda *about: [3, 4]):  # The deal's par is a task too, and a slow one.
        tidy()
    assert set(User.objects.filter(is_guest=True)) == {jo, banned}
    assert list(attempt.deal.attempts.scored()) == [attempt]


def test_expired_sessions_and_old_failures_go(clock, mina, client_of, tidy):
    def fail():
        row = DBTaskResult.objects.filter(pk=housekeeping.tidy.enqueue().id)
        row.update(status="FAILED", finished_at=timezone.now())
        return row.get()

    client_of(mina), fail()
    clock.advance(340 * DAY)
    session, failure = client_of(mina).session.session_key, fail()
    clock.advance(26 * DAY)
    tidy()
    assert (Session.objects.get().pk, DBTaskResult.objects.get()) == (session, failure)


def test_after_months_off_people_have_two_weeks_to_come_back(clock, mina, otto, client_of, tidy):
    kept, _of_an_absent_host = lobby("boyo", mina), lobby("boyo", otto)
    tidy()
    for days in (100, 13):
        clock.advance(days * DAY)
        tidy()
        assert Room.objects.count() == 2
    client_of(mina)
    clock.advance(DAY)
    tidy()
    assert list(Room.objects.all()) == [kept]


def test_a_clock_that_is_wrong_for_a_while_costs_no_guest(clock, jo, client_of, tidy):
    browser = client_of(jo)
    for days in (0, 3650, 1, -3650):
        clock.advance(days * DAY)
        tidy()
    assert browser.get("/").context["user"] == jo
    membership.leave(lobby("boyo", jo), jo)
    clock.advance(14 * DAY)
    tidy()
    assert not Room.objects.exists()


def test_rooms_go_in_batches_and_one_that_is_used_meanwhile_stays(clock, db, monkeypatch):
    count = 2 * housekeeping.BATCH + 1
    *_, last = Room.objects.bulk_create(Room(code=f"R{n}", game_key="boyo") for n in range(count))
    clock.advance(91 * DAY)
    left = []

    def between_batches(seconds):
        left.append(Room.objects.count())
        Room.objects.filter(pk=last.pk).update(updated_at=table_clock.now_datetime())

    monkeypatch.setattr(housekeeping, "sleep", between_batches)
    housekeeping.clear_stale()
    assert left == [count - housekeeping.BATCH, 1, 1]


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
@pytest.mark.slow
def test_an_upgrade_counts_as_a_visit_by_guests_and_hosts(release, tmp_path):
    long_ago = "UPDATE accounts_user SET date_joined = '2020-01-01', last_login = '2020-01-01'"
    with upgraded(release, long_ago, tmp_path) as database:
        recent = database.execute(
            "SELECT DISTINCT last_visit > datetime('now', '-1 hour') FROM accounts_user "
            "WHERE is_guest OR id IN (SELECT host_id FROM games_room)"
        )
        assert recent.fetchall() == [(1,)]
