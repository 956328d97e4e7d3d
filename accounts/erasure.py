"""Takes a deleted account's names out of what outlives it. An erased name is stored as ""."""

import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Self

from django.apps import apps
from django.contrib.admin.models import LogEntry
from django.db.models import QuerySet

from accounts.log_wording import LogKind
from accounts.models import ModeratorAction, User
from accounts.moderation import search_text
from accounts.names import ANONYMOUS
from accounts.signals import names_erased

# Entries whose `name` is a person's, and not a club's or a season's.
_NAME_A_PERSON = (LogKind.DELETED_MESSAGE, LogKind.DISMISSED_REPORT, LogKind.SEATED_BOT)
# Release 0.1.0 stored whole English sentences.
_SENTENCES = [
    re.compile(pattern)
    for pattern in (
        r"(?:Gave|Lifted the \w+ of|Made a password-reset link for|Made|Removed|Renamed) "
        r"(?P<name>.+?) \((?:user|guest) (?P<id>\d+)\)(?: to (?P<new_name>.+)$)?",
        r"(?:Deleted a message by|Put a bot in the seat of) (?P<name>.+) in room \w+$",
        r"Dismissed report \d+ on (?P<name>.+)$",
        r"(?P<name>\S+): ",
    )
]


@dataclass
class Aliases:
    """Every id and name that an account has had, including those of guests merged into it."""

    ids: set[int]
    names: set[str]
    guest_names: set[str]  # Of the guests that it took in.
    since: datetime

    @classmethod
    def of(cls, user: User) -> Self:
        former = list(user.former_names.all())
        aliases = cls(
            ids={user.pk, *(each.guest_id for each in former if each.guest_id)},
            names={user.name, *(each.name for each in former)},
            guest_names={each.name for each in former if each.guest_id},
            since=min([user.date_joined, *(each.joined_at for each in former)]),
        )
        for entry in aliases.log_since().iterator():  # The log has names from older renamings.
            people = (*_people_in(entry.facts), _read_sentence(entry))
            aliases.names |= {each["name"] for each in people if each.get("id") in aliases.ids}
        taken_since = User.objects.filter(username__in=aliases.names).exclude(pk=user.pk)
        aliases.names -= {"", *taken_since.values_list("username", flat=True)}
        return aliases

    def log_since(self) -> QuerySet[ModeratorAction]:
        return ModeratorAction.objects.filter(at__gte=self.since)

    def match(self, name: str, user_id: int | None) -> bool:
        """Guests share names, so a name decides only where no id was stored with it."""
        return name in self.names if user_id is None else user_id in self.ids


def erase_names(user: User) -> None:
    aliases = Aliases.of(user)
    for entry in aliases.log_since():
        before = deepcopy((entry.moderator, entry.facts, entry.action))
        if not user.is_guest and entry.moderator in aliases.names:
            entry.moderator = f"#{user.pk}"  # Keeps one moderator's entries together.
        if entry.kind:
            _erase_in_facts(entry, aliases)
        else:
            _erase_in_sentence(entry, aliases)
        if (entry.moderator, entry.facts, entry.action) != before:
            entry.save()
    for edit in LogEntry.objects.filter(action_time__gte=aliases.since).select_related(
        "content_type"
    ):
        model = edit.content_type and ".".join(edit.content_type.natural_key())
        if model and _is_edit_of(aliases, model, edit.object_repr):
            edit.delete()  # Django's copy of an entry in our log.
    names_erased.send(User, user=user, aliases=aliases)


def _people_in(facts: object) -> Iterator[dict[str, Any]]:
    """Yield each `User.for_log` dictionary in the facts, at any depth."""
    if isinstance(facts, dict) and facts.keys() >= {"id", "name"}:
        yield facts
    elif isinstance(facts, dict | list):
        for part in facts.values() if isinstance(facts, dict) else facts:
            yield from _people_in(part)


def _erase_in_facts(entry: ModeratorAction, aliases: Aliases) -> None:
    facts = entry.facts
    named = [person for person in _people_in(facts) if person["id"] in aliases.ids]
    if (named and entry.kind == LogKind.RENAMED) or (
        entry.kind in _NAME_A_PERSON and aliases.match(facts["name"], facts.get("user_id"))
    ):
        named.append(facts)
    elif "model" in facts and _is_edit_of(aliases, facts["model"], facts["name"]):
        named.append(facts)
        for change in facts.get("changes", ()):
            if change[0] == "email":
                change[1] = None
    for each in named:
        each["name"] = ""
    if named:
        entry.action = search_text(entry.kind, facts)


def _is_edit_of(aliases: Aliases, label: str, title: str) -> bool:
    """Say whether an admin's edit was of this account, or of something named after it."""
    try:
        model = apps.get_model(label)
    except LookupError:  # The log outlives models.
        return False
    if model is User:
        return title in aliases.names
    is_personal = any(each.one_to_one and each.related_model is User for each in model._meta.fields)
    return is_personal and any(_is_mentioned_in(name, title) for name in aliases.names)


def _is_mentioned_in(name: str, text: str) -> bool:
    return bool(re.search(rf"(?<![\w.@+-]){re.escape(name)}(?![\w.@+-])", text, re.ASCII))


def _match_sentence(entry: ModeratorAction) -> re.Match[str] | None:
    matches = (pattern.match(entry.action) for pattern in _SENTENCES if not entry.kind)
    return next(filter(None, matches), None)


def _read_sentence(entry: ModeratorAction) -> dict[str, Any]:
    found = _match_sentence(entry)
    if found is None:
        return {}
    number = found.groupdict().get("id")
    return {"name": found["name"], "id": int(number) if number else None}


def _erase_in_sentence(entry: ModeratorAction, aliases: Aliases) -> None:
    found, person = _match_sentence(entry), _read_sentence(entry)
    if found and aliases.match(person["name"], person["id"]):
        for group in ("new_name", "name"):  # From the end, so that the spans hold.
            if found.groupdict().get(group):
                start, end = found.span(group)
                entry.action = entry.action[:start] + ANONYMOUS + entry.action[end:]
