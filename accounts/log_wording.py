"""The kinds of entry in the moderation log, and how one is worded for its reader."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.dates import spell_out
from accounts.edit_wording import describe_changes, describe_edited
from accounts.names import ANONYMOUS
from config.runtime.hooks import Hook


class LogKind(models.TextChoices):
    """The values are stored, so they never change. Each label is the entry's sentence."""

    WARNING = "warning", _("Gave %(person)s a warning, until lifted")
    MUTE = "mute", _("Gave %(person)s a mute, until lifted")
    TIMED_MUTE = "timed_mute", _("Gave %(person)s a mute, until %(until)s")
    BAN = "ban", _("Gave %(person)s a ban, until lifted")
    TIMED_BAN = "timed_ban", _("Gave %(person)s a ban, until %(until)s")
    LIFTED_WARNING = "lifted_warning", _("Lifted the warning of %(person)s")
    LIFTED_MUTE = "lifted_mute", _("Lifted the mute of %(person)s")
    LIFTED_BAN = "lifted_ban", _("Lifted the ban of %(person)s")
    RENAMED = "renamed", _("Renamed %(person)s to %(name)s")
    RESET_LINK = "reset_link", _("Made a password-reset link for %(person)s")
    RESET_SECOND_FACTOR = (
        "reset_second_factor",
        _("A command on the server turned off two-step sign-in for %(person)s"),
    )
    APPOINTED = "appointed", _("Made %(person)s a moderator")
    DEMOTED = "demoted", _("Took %(person)s off the staff")
    DISMISSED_REPORT = "dismissed_report", _("Dismissed report %(report)d on %(name)s")

    WATCHED = "watched", _("Went to watch room %(room)s")
    SENT_NOTICE = "sent_notice", _("Told room %(room)s: %(text)s")
    DELETED_MESSAGE = "deleted_message", _("Deleted a message by %(name)s in room %(room)s")
    DELETED_NOTICE = "deleted_notice", _("Deleted a message by Moderator in room %(room)s")
    PAUSED = "paused", _("Paused room %(room)s")
    RESUMED = "resumed", _("Resumed room %(room)s")
    REMOVED = "removed", _("Removed %(person)s from room %(room)s")
    SEATED_BOT = "seated_bot", _("Put a bot in the seat of %(name)s in room %(room)s")
    UNLISTED = "unlisted", _("Unlisted room %(room)s")
    CLOSED = "closed", _("Closed room %(room)s")
    VOIDED = "voided", _("Voided match %(match)s, which moved these ratings: %(ratings)s")
    VOIDED_UNRATED = "voided_unrated", _("Voided match %(match)s")

    ADDED = "added", _("%(edited)s: Added.")
    # Translators: the changes are a whole sentence, such as "Changed Chat: off."
    CHANGED = "changed", _("%(edited)s: %(changes)s")
    DELETED = "deleted", _("%(edited)s: Deletion")


LOG_KINDS = Hook[type[models.TextChoices]]("log_kinds")


def describe_entry(kind: str, facts: Mapping[str, Any]) -> str | None:
    """Word an entry in the reader's language and time zone. An unknown kind gives `None`."""
    sentences = {key: words for kinds in (LogKind, *LOG_KINDS) for key, words in kinds.choices}
    if kind not in sentences:
        return None
    values = dict(facts)
    if "name" in facts:
        values["name"] = facts["name"] or gettext(ANONYMOUS)
    if "person" in facts:
        values["person"] = _describe_person(facts["person"])
    if "until" in facts:
        values["until"] = spell_out(datetime.fromisoformat(facts["until"]))
    if "ratings" in facts:
        moved = (f"{_describe_person(person)} {points:+}" for person, points in facts["ratings"])
        values["ratings"] = ", ".join(moved)
    if "model" in facts:
        values["edited"] = describe_edited(facts["model"], values["name"])
    if "changes" in facts:
        values["changes"] = describe_changes(facts["model"], facts["changes"])
    return str(sentences[kind]) % values


def _describe_person(person: Mapping[str, Any]) -> str:
    person = {**person, "name": person["name"] or gettext(ANONYMOUS)}
    if person["is_guest"]:
        return gettext("%(name)s (guest %(id)d)") % person
    return gettext("%(name)s (user %(id)d)") % person
