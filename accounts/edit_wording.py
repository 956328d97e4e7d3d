"""Describes edits made in the admin's own forms, for the moderation log."""

import json
from collections.abc import Sequence
from typing import Any

from django.apps import apps
from django.core.exceptions import FieldDoesNotExist
from django.utils.text import capfirst
from django.utils.translation import gettext as _

# A field's name and its new value. Where the value isn't kept, it is the field's label and `None`.
Change = Sequence[Any]

SITE_SWITCHES = "accounts.siteswitches"


def changes_in(change_message: str) -> list[Change]:
    """Parse the change message that Django stores with an edit, and `LogsNewValues` extends."""
    parts = json.loads(change_message) if change_message.startswith("[") else []
    changed = parts[0].get("changed", {}) if parts else {}
    return changed.get("values") or [[label, None] for label in changed.get("fields", [])]


def describe_edited(model: str, name: str) -> str:
    if model == SITE_SWITCHES:
        return _("Site switches")
    try:
        kind = capfirst(apps.get_model(model)._meta.verbose_name)
    except LookupError:  # The log outlives models.
        return name
    return _("%(kind)s “%(name)s”") % {"kind": kind, "name": name}


def describe_changes(model: str, changes: Sequence[Change]) -> str:
    if not changes:
        return _("No fields changed.")
    worded = [_describe_change(_label(model, field), value) for field, value in changes]
    return _("Changed %(fields)s.") % {"fields": ", ".join(worded)}


def _label(model: str, field: str) -> str:
    try:
        found = apps.get_model(model)._meta.get_field(field.lower())
    except (LookupError, FieldDoesNotExist):  # The log outlives models and fields.
        return field
    return str(capfirst(getattr(found, "verbose_name", field)))


def _describe_change(label: str, value: object) -> str:
    if value is None:
        return label
    if isinstance(value, bool):
        return (_("%(field)s: on") if value else _("%(field)s: off")) % {"field": label}
    return _("%(field)s: “%(value)s”") % {"field": label, "value": value}
