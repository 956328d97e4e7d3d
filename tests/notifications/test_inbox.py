"""Who is told, and what their inbox and its count show."""

import json
from datetime import timedelta

import pytest
from django.db import DatabaseError, connection, transaction
from django.test.utils import CaptureQueriesContext

from accounts import moderation
from accounts.guests import create_guest
from accounts.models import User
from games.clock import now_datetime
from games.notices import NoticeKind, notify, withdraw
from games.notifications.models import Choice, Notification, Preferences
from tests.support.cast import PASSWORD
from tests.support.clocks import DAY
from tests.support.notices import NEWS, OUTDATED, choose, count_on, inbox_of, tell
from tests.support.pages import sign_in, unzipped

pytestmark = pytest.mark.usefixtures("news")


def told():
    return sorted(each.user.name for each in Notification.objects.current())


def test_each_occasion_is_told_once_and_replaces_the_last(mina, otto, client_of):
    you = client_of(mina)
    for occasion in ("new", "new", "moved", "new"):
        tell(mina, occasion=occasion, text=occasion)
    tell(otto, occasion="cancelled")
    assert (inbox_of(you), count_on(you)) == (["moved"], "1")
    withdraw(NEWS, about=1, user_ids=[mina.pk])
    tell(mina, occasion="moved")
    assert told() == ["Otto"]
    withdraw(NEWS, about=2)
    withdraw(NEWS, about=1, user_ids=[])
    assert told() == ["Otto"]
    withdraw(NEWS, about=1)
    assert told() == []


def test_who_is_left_out(mina, otto, jo, robo, moderator):
    muter, blocker, banned, gone = map(create_guest, ("Muter", "Blocker", "Banned", "Gone"))
    muter.ignores.create(other=mina)
    blocker.ignores.create(other=mina, blocks=True)
    moderation.sanction(moderator, banned, "ban", "No.", None)
    moderation.sanction(moderator, otto, "mute", "Hush.", None)
    moderation.sanction(moderator, mina, "warning", "Careful.", None)
    User.objects.filter(pk=gone.pk).delete()
    tell(mina, otto, jo, robo, muter, blocker, banned, gone, by=mina)
    assert told() == ["Jo", "Otto"]


@pytest.mark.parametrize("kind", ["mute", "ban"])
def test_a_sanction_stops_what_they_cause_and_clears_what_they_caused(kind, mina, otto, moderator):
    tell(mina, by=otto)
    moderation.sanction(moderator, otto, kind, "No.", None)
    tell(mina, about=2, by=otto)
    assert told() == []


def test_muting_someone_clears_what_they_caused(mina, otto, jo):
    tell(mina, jo, by=otto)
    jo.ignores.create(other=otto)
    assert told() == ["Mina"]


def test_a_notice_goes_with_its_transaction(mina):
    with transaction.atomic():
        tell(mina)
        transaction.set_rollback(True)
    assert told() == []


def test_a_crowd_is_told_in_as_few_queries_as_one_person(mina, django_assert_max_num_queries):
    crowd = User.objects.bulk_create(User(username=f"Member{number}") for number in range(500))
    for occasion in ("new", "moved"):
        with django_assert_max_num_queries(5):  # Two are the savepoint's.
            tell(*crowd, occasion=occasion, by=mina)
    assert len(told()) == 500
    with django_assert_max_num_queries(1):
        withdraw(NEWS, about=1)


def test_the_bell_is_one_indexed_query(mina, client_of):
    tell(mina)
    you = client_of(mina)
    with CaptureQueriesContext(connection) as queries:
        assert count_on(you) == "1"
    [sql] = (each["sql"] for each in queries if "notifications_notification" in each["sql"])
    with connection.cursor() as cursor:
        assert "notices_unread" in str(cursor.execute(f"EXPLAIN QUERY PLAN {sql}").fetchall())


def test_opening_a_notice_reads_it_and_leads_to_its_page(mina, otto, client_of):
    tell(mina, path="/rules/boyo/#taps", text="<b>Hi</b>")
    you, link = client_of(mina), f"/notifications/{mina.notifications.get().pk}/"
    assert client_of(otto).get(link).url == "/notifications/"
    client_of(otto).post(f"{link}dismiss/")
    assert (inbox_of(you), count_on(you, "/notifications/")) == (["<b>Hi</b>"], "1")
    assert you.get(link).url == "/rules/boyo/#taps"
    assert (inbox_of(you), count_on(you)) == (["<b>Hi</b>"], "0")
    assert "Unread" not in you.get("/notifications/").text


def test_a_visit_by_any_route_reads_it_but_a_poll_does_not(mina, otto, client_of):
    tell(mina, otto, path="/leaderboard/?game=boyo#top")
    tell(mina, about=2, path="/matches/")
    you = client_of(mina)
    you.get("/leaderboard/", headers={"HX-Request": "true"})
    you.get("/leaderboard/", headers={"Sec-Purpose": "prefetch"})
    assert count_on(you) == "2"
    assert [count_on(you, "/leaderboard/"), count_on(you)] == ["1", "1"]
    assert count_on(client_of(otto)) == "1"


def test_its_page_is_shown_though_nothing_can_be_written(mina, client_of):
    def read_only(execute, sql, *rest):
        if sql.startswith('UPDATE "notifications'):
            raise DatabaseError("disk is full")
        return execute(sql, *rest)

    tell(mina)
    you = client_of(mina)
    you.get("/")
    with connection.execute_wrapper(read_only):
        assert you.get("/leaderboard/").status_code == 200


def test_dismissing_and_reading_all_spare_what_came_since(mina, client_of):
    you = client_of(mina)
    assert "Nothing is waiting" in you.get("/notifications/").text
    for number in (1, 2):
        tell(mina, about=number, text=f"Old {number}")
    second, first = mina.notifications.all()
    assert f"/notifications/read-up-to/{second.pk}/" in you.get("/notifications/").text
    tell(mina, about=3, text="New")
    you.get(f"/notifications/{second.pk}/dismiss/")
    for _twice in range(2):
        assert you.post(f"/notifications/{first.pk}/dismiss/").url == "/notifications/"
        you.post(f"/notifications/read-up-to/{second.pk}/")
    assert (inbox_of(you), count_on(you)) == (["New", "Old 2"], "1")


def test_pages_close_up_over_what_is_out_of_date(mina, client_of):
    for number in range(1, 102):
        tell(mina, about=number, text=str(number))
    you = client_of(mina)
    assert count_on(you) == "99+"
    OUTDATED.update(range(23, 102))
    assert count_on(you, "/notifications/") == "22"
    assert inbox_of(you) == [str(number) for number in range(22, 2, -1)]
    assert inbox_of(you, "?page=2") == inbox_of(you, "?page=9") == ["2", "1"]
    answer = you.post(f"/notifications/{mina.notifications.last().pk}/dismiss/", {"page": "2"})
    assert answer.url == "/notifications/?page=2"


def test_the_count_drops_by_itself_when_a_notice_is_out_of_date(mina, client_of, clock, wait):
    you = client_of(mina)
    tell(mina, about=1, expires_at=now_datetime() + timedelta(seconds=10))
    tell(mina, about=2)
    clock.advance(10)
    assert count_on(you) == "1"
    wait(50)
    assert count_on(you) == "1"
    OUTDATED.add(2)
    wait(60)
    assert count_on(you) == "0"


def test_a_notice_that_cannot_be_worded_holds_up_no_other(mina, client_of, caplog):
    tell(mina, text="Fine")
    notify(NoticeKind("of_a_deleted_feature", NEWS.topic, str), [mina.pk], about=1, path="/a/")
    tell(mina, about=2)
    mina.notifications.filter(about=2).update(facts=[])
    assert inbox_of(client_of(mina)) == ["Fine"]
    assert "could not be worded" in caplog.text


def test_a_topic_can_be_kept_out_of_the_inbox(mina, otto, client_of):
    choose(you := client_of(mina), news_inbox=False)
    tell(mina, otto)
    assert (inbox_of(you), count_on(you), count_on(client_of(otto))) == ([], "0", "1")


def test_old_rows_are_deleted(mina, wait):
    tell(mina)
    wait(59 * DAY)
    tell(mina)
    tell(mina, about=2)
    assert Notification.objects.current().get().about == 2
    wait(2 * DAY)
    assert Notification.objects.get().about == 2


def test_it_all_follows_a_guest_into_an_account(mina, otto, jo, client_of):
    pest = create_guest("Pest")
    mina.ignores.create(other=pest)
    tell(mina, jo, about=1, text="Both")
    tell(mina, about=2, occasion="new", text="Replaced")
    tell(jo, about=2, occasion="moved", text="Moved")
    tell(jo, about=3, by=mina)
    tell(mina, otto, about=4, by=jo)
    tell(jo, about=5, by=pest)
    choose(client_of(mina), reviews_inbox=False)
    choose(you := client_of(jo), news_inbox=False, reviews_inbox=False)
    choose(you, reviews_inbox=True)
    Preferences.objects.filter(user=jo).update(quiet_from="23:00", quiet_until="07:00")
    sign_in(you, "Mina")
    assert inbox_of(you) == ["Moved", "Both"]
    assert otto.notifications.current().get().sender == mina
    kept = Preferences.objects.get()
    assert (kept.user, kept.quiet_from.hour) == (mina, 23)
    assert set(kept.choices.values_list("topic", "is_on")) == {("news", False), ("reviews", False)}


def test_it_is_exported_and_goes_with_the_account(mina, otto, client_of):
    tell(mina, text="For Mina", by=otto)
    tell(otto, by=mina)
    choose(you := client_of(mina), news_inbox=False)
    exported = unzipped(you.get("/my-data.zip"))["account.json"]
    account = json.loads(exported)
    assert [each["text"] for each in account["notifications"]] == ["For Mina"]
    [choice] = account["notification_preferences"]["choices"]
    assert choice == {"topic": "news", "way": "inbox", "is_on": False}
    assert Preferences.objects.get().unsubscribe_key not in exported
    you.post("/accounts/delete/", {"password": PASSWORD})
    assert not any(model.objects.exists() for model in (Notification, Preferences, Choice))
