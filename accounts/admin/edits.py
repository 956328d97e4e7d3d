from typing import Any, TypeVar

from django.contrib import admin
from django.db import models
from django.forms import BaseForm
from django.http import HttpRequest

ModelT = TypeVar("ModelT", bound=models.Model)


class LogsNewValues(admin.ModelAdmin[ModelT]):
    """Django logs which fields an edit changed. The moderation log also says to what."""

    def construct_change_message(
        self, request: HttpRequest, form: BaseForm, formsets: Any, add: bool = False
    ) -> list[dict[str, Any]]:
        if add or not form.changed_data:
            return super().construct_change_message(request, form, formsets, add)
        fields = [f"{form[n].label}: {_written(form.cleaned_data[n])}" for n in form.changed_data]
        return [{"changed": {"fields": fields}}]


def _written(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return f"“{', '.join(map(str, value)) if isinstance(value, models.QuerySet) else value}”"
