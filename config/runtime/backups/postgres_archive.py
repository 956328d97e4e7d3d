"""Picks the site's part out of what `pg_restore --list --verbose` says an archive holds."""

import re
from collections.abc import Collection
from dataclasses import dataclass

_RELATIONS = ("TABLE", "VIEW")
# Longer names come before those that they begin with.
_PARTS = (
    *("TABLE DATA", "SEQUENCE OWNED BY", "SEQUENCE SET", "SEQUENCE", "DEFAULT", "INDEX"),
    *("CONSTRAINT", "CHECK CONSTRAINT", "FK CONSTRAINT", "ACL", "COMMENT"),
)
_ENTRY = re.compile(
    rf"^(?P<id>\d+); \d+ \d+ (?:(?P<kind>{'|'.join((*_PARTS, *_RELATIONS, 'SCHEMA'))}) )?"
    r"(?P<title>.*)(?:\n;\s+depends on:(?P<needs>.*))?",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Entry:
    id: int
    kind: str | None
    title: str  # Its schema, name and owner, with spaces between.
    needs: frozenset[int]


class Contents:
    def __init__(self, listing: str) -> None:
        self._entries = [
            Entry(int(number), kind or None, title, frozenset(map(int, needs.split())))
            for number, kind, title, needs in _ENTRY.findall(listing)
        ]

    def schemas_with(self, table: str) -> list[str]:
        titles = (entry.title for entry in self._entries if entry.kind == "TABLE")
        return [title.partition(f" {table} ")[0] for title in titles if f" {table} " in title]

    def relations(self, schema: str) -> dict[str, int]:
        """The id of each table and view, by name."""
        return {
            entry.title.removeprefix(f"{schema} ").rpartition(" ")[0]: entry.id
            for entry in self._entries
            if entry.kind in _RELATIONS and entry.title.startswith(f"{schema} ")
        }

    def selection(self, relations: Collection[int]) -> str:
        """For `--use-list`: these, with their own rows, keys, indexes and rights."""
        objects = {entry.id for entry in self._entries if entry.kind != "SCHEMA"}
        chosen = set(relations)
        while parts := {
            entry.id
            for entry in self._entries
            if entry.kind in _PARTS and entry.id not in chosen
            if entry.needs & chosen and entry.needs & objects <= chosen
        }:
            chosen |= parts
        return "".join(f"{entry.id};\n" for entry in self._entries if entry.id in chosen)
