"""What a task's author needs beyond `task.enqueue`."""

from typing import Any

from django_tasks import TaskResultStatus
from django_tasks.base import Task
from django_tasks_db.models import DBTaskResult


class GiveUp(Exception):
    """Raised by a task that another try would not help."""


def enqueue_once(task: Task[Any, Any], *args: Any) -> None:
    """Unless it is waiting or running. Two processes may still both queue it."""
    same = DBTaskResult.objects.filter(task_path=task.module_path, args_kwargs__args=list(args))
    if not same.exclude(status=TaskResultStatus.FAILED).exists():
        task.enqueue(*args)
