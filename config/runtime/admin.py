"""The tasks that have failed. Their arguments are never shown, as mail holds reset links."""

from collections.abc import Iterable
from typing import Any

import django_tasks_db.admin  # noqa: F401  It registers the page that this one replaces.
from django.contrib import admin
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.utils import display_for_value
from django.db.models import QuerySet
from django.forms import CheckboxInput
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_tasks import TaskResultStatus
from django_tasks_db.models import DBTaskResult, get_date_max

from config.runtime.tasks.queue import Row, failures

admin.site.unregister(DBTaskResult)
DBTaskResult._meta.verbose_name = gettext_lazy("failed task")
DBTaskResult._meta.verbose_name_plural = gettext_lazy("failed tasks")


@admin.register(DBTaskResult)
class FailedTaskAdmin(admin.ModelAdmin[Row]):
    list_display = ["summary"]  # One column, so that a phone shows all of it.
    list_display_links = None
    ordering = ["-finished_at"]
    actions = ["retry"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Row]:
        return failures().order_by(*self.ordering)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        title = capfirst(self.opts.verbose_name_plural)  # Django's offers to change one.
        return super().changelist_view(request, {"title": title})

    def get_urls(self) -> list[URLPattern]:
        return [url for url in super().get_urls() if str(url.name).endswith("_changelist")]

    def lookup_allowed(self, lookup: str, value: Any, request: HttpRequest | None = None) -> bool:
        return False  # A filter in the address could spell out the arguments.

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def get_deleted_objects(self, objs: Iterable[Row], request: HttpRequest) -> Any:
        names = [_name(row) for row in objs]
        return names, {self.opts.verbose_name_plural: len(names)}, set(), []

    def log_deletions(self, request: HttpRequest, queryset: QuerySet[Row]) -> list[Any]:
        return []  # The moderation log is for what is done to people and settings.

    @admin.action(description=gettext_lazy("Try again now"), permissions=["change"])
    def retry(self, request: HttpRequest, rows: QuerySet[Row]) -> None:
        waiting = rows.exclude(status=TaskResultStatus.RUNNING)
        waiting.update(status=TaskResultStatus.READY, run_after=get_date_max())
        self.message_user(request, _("Trying again. A task that succeeds leaves this list."))

    def action_checkbox(self, obj: Row) -> SafeString:
        """Django's is labelled with the row's id."""
        attributes = {"class": "action-select", "aria-labelledby": f"task-{obj.pk}"}
        return CheckboxInput(attributes, lambda value: False).render(ACTION_CHECKBOX_NAME, obj.pk)

    @admin.display(description=gettext_lazy("task and error"))
    def summary(self, row: Row) -> str:
        error = row.exception_class_path.rpartition(".")[2]
        return format_html(
            '<strong id="task-{}">{}</strong><br><code>{}</code><br>{}<br>{}',
            row.pk,
            _name(row),
            f"{error}: {row.traceback}" if row.traceback else error,
            _("Last failure: %(time)s. Tries: %(tries)d.")
            % {"time": display_for_value(row.finished_at, ""), "tries": len(row.worker_ids)},
            _what_next(row),
        )


def _what_next(row: Row) -> str:
    if row.status == TaskResultStatus.FAILED:
        return _("Given up.")
    if row.status == TaskResultStatus.RUNNING or row.run_after == get_date_max():
        return _("Being tried again now.")
    return _("Next try: %(time)s.") % {"time": display_for_value(row.run_after, "")}


def _name(row: Row) -> str:
    return format_html("<code>{}</code>", ".".join(row.task_path.split(".")[-2:]))
