from typing import Any, TypeVar

from django.contrib import admin
from django.db import models
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse

from accounts.edit_wording import changes_in, describe_changes

ModelT = TypeVar("ModelT", bound=models.Model)


class LogsNewValues(admin.ModelAdmin[ModelT]):
    """Django logs which fields an edit changed. The moderation log also says to what."""

    def construct_change_message(
        self, request: HttpRequest, form: BaseForm, formsets: Any, add: bool = False
    ) -> list[dict[str, Any]]:
        message: list[Any] = super().construct_change_message(request, form, formsets, add)
        if form.changed_data and not add:
            values = [[name, _as_json(form.cleaned_data[name])] for name in form.changed_data]
            message[0]["changed"]["values"] = values
        return message

    def history_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        response = super().history_view(request, *args, **kwargs)
        for entry in getattr(response, "context_data", {}).get("action_list", ()):
            if changes := changes_in(entry.change_message):
                entry.change_message = describe_changes(self.opts.label_lower, changes)
        return response


def _as_json(value: object) -> bool | str:
    if isinstance(value, models.QuerySet):
        return ", ".join(map(str, value))
    if value is None:
        return ""
    return value if isinstance(value, bool) else str(value)
