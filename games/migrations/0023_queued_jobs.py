from datetime import UTC, datetime

from django.apps.registry import Apps
from django.db import migrations

TASKS = {
    "Review": "games.coach.services.reviews.review_next_round",
    "Trial": "games.bots.trials.play_next_deal",
}


def queue_running_jobs(apps: Apps, schema_editor: object) -> None:
    tasks = apps.get_model("django_tasks_database", "DBTaskResult").objects
    for name, path in TASKS.items():
        running = apps.get_model("games", name).objects.filter(is_running=True)
        for pk in running.values_list("pk", flat=True):
            tasks.create(
                task_path=path,
                args_kwargs={"args": [pk], "kwargs": {}},
                queue_name="analysis",
                backend_name="default",
                run_after=datetime(9999, 1, 1, tzinfo=UTC),  # The library's mark for "at once".
            )


class Migration(migrations.Migration):
    dependencies = [
        ("django_tasks_database", "0021_conditional_partial_index_ordering"),
        ("games", "0022_due_matches_and_presence"),
    ]

    operations = [
        migrations.RunPython(queue_running_jobs, migrations.RunPython.noop),
        *(
            migrations.RemoveField(name, field)
            for name in TASKS
            for field in ("is_running", "touched_at")
        ),
    ]
