"""What a task's author needs beyond `task.enqueue`."""

from typing import Any

from django.db.models import QuerySet
from django_tasks import TaskResultStatus
from django_tasks.base import Task
from django_tasks_db.models import DBTaskResult

Row = DBTaskResult[Any, Any]


class GiveUp(Exception):
    """Raised by a task that another try would not help. Admins read its message."""


def enqueue_once(task: Task[Any, Any], *args: Any, **kwargs: Any) -> None:
    """Unless it is waiting or running with these `args`. Two processes may both queue it."""
    if not _rows_of(task, args).exclude(status=TaskResultStatus.FAILED).exists():
        task.enqueue(*args, **kwargs)


def is_failing(task: Task[Any, Any], *args: Any) -> bool:
    return (_rows_of(task, args) & failures()).exists()


def failures() -> QuerySet[Row]:
    """The tasks whose last try failed, whether or not they get another."""
    return DBTaskResult.objects.exclude(exception_class_path="")


def _rows_of(task: Task[Any, Any], args: tuple[Any, ...]) -> QuerySet[Row]:
    return DBTaskResult.objects.filter(task_path=task.module_path, args_kwargs__args=list(args))
