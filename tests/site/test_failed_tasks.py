"""The admin's list of failed tasks."""

import pytest
from django.contrib.auth.models import Permission
from django_tasks_db.models import DBTaskResult

from games import background
from games.bots import trials
from games.models import BotProfile
from tests.support.tasks import (
    FAILED_TASKS,
    buggy,
    flaky,
    impossible,
    note,
    refused,
    runs,
    thinking_here,
)

rows = DBTaskResult.objects


def choose(client, action, **data):
    data |= {"action": action, "_selected_action": [str(row.pk) for row in rows.all()]}
    return client.post(FAILED_TASKS, data, follow=True)


def test_it_lists_what_failed_and_what_happens_next(admin_client, run_tasks):
    refused.enqueue()
    impossible.enqueue()
    run_tasks()
    note.enqueue("waiting")
    page = admin_client.get(FAILED_TASKS).text
    assert "ConnectionRefusedError: [Errno 111] Connection refused" in page
    assert ("tasks.refused" in page, "tasks.note" in page) == (True, False)
    assert (page.count("Given up"), page.count("2027")) == (1, 3)


def test_no_page_shows_arguments_or_what_a_bug_quotes(admin_client, run_tasks):
    refused.enqueue("s3cret", saying="Spam: https://cards.example/reset/key/s3cret/ <b>")
    buggy.enqueue("s3cret")
    run_tasks()
    page = admin_client.get(FAILED_TASKS).text
    assert ("KeyError" in page, "Spam: *** &lt;b&gt;" in page) == (True, True)
    assert "s3cret" not in page + choose(admin_client, "delete_selected").text
    assert admin_client.get(f"{FAILED_TASKS}{rows.first().pk}/change/").status_code == 404
    assert admin_client.get(f"{FAILED_TASKS}?args_kwargs__icontains=s3").status_code == 400


@pytest.mark.parametrize("status", ["READY", "FAILED"])
def test_a_task_can_be_tried_again_now(status, admin_client, run_tasks, tmp_path):
    flaky.enqueue(path := str(tmp_path / "runs"), 1)
    run_tasks()
    rows.update(status=status)
    for _ in range(2):
        assert "Being tried again now." in choose(admin_client, "retry").text
    run_tasks()
    assert (len(runs(path)), rows.count()) == (2, 0)


def test_a_task_that_is_running_is_not_started_beside_itself(admin_client, run_tasks, clock):
    refused.enqueue()
    run_tasks()
    clock.advance(60)
    assert background.worker.claim(rows.get())
    choose(admin_client, "retry")
    assert not background.worker.due().exists()


def test_only_failed_tasks_can_be_deleted(admin_client, run_tasks):
    refused.enqueue()
    run_tasks()
    note.enqueue("waiting")
    assert "tasks.refused" in choose(admin_client, "delete_selected").text
    assert rows.count() == 2
    choose(admin_client, "delete_selected", post="yes")
    assert rows.get().task_path == note.module_path


def test_the_dashboard_tells_only_those_who_may_look(admin_client, moderator, client_of, run_tasks):
    def is_told(client):
        return "1 background task has failed." in client.get("/admin/").text

    refused.enqueue()
    assert "background task" not in admin_client.get("/admin/").text
    run_tasks()
    client = client_of(moderator)
    assert (is_told(admin_client), is_told(client)) == (True, False)
    moderator.user_permissions.add(Permission.objects.get(codename="view_dbtaskresult"))
    assert is_told(client)
    choose(client, "retry")
    choose(client, "delete_selected", post="yes")
    assert (rows.count(), background.worker.due().count()) == (1, 0)


def test_a_failing_trial_says_so(admin_client, run_tasks):
    trials.start_trial(profile := BotProfile.objects.first())
    path = f"/admin/games/botprofile/{profile.pk}/trial/"
    assert "has failed" not in admin_client.get(path).text
    with thinking_here(lambda *about: 1 / 0):
        run_tasks()
    assert "This trial has failed" in admin_client.get(path).text
