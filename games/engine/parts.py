"""A screen as a tree of frozen values, so that two screens can be compared without rendering."""

from collections.abc import Hashable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct


class Part(Struct, frozen=True, cache_hash=True, gc=False):
    """One element of a page: a template whose root tag has this `id`, and its context.

    A tree of frozen values has no cycles, so the garbage collector is told to pass it by.
    """

    id: str
    template: str
    values: tuple[tuple[str, Hashable], ...]
    slots: tuple[tuple[str, "Part"], ...]  # Parts that the template places by name.
    items: tuple["Part", ...]  # Parts that come and go, last inside the root tag.


class Change(NamedTuple):
    """With both, `old` becomes `new`. Otherwise one is deleted, or appended to `parent`."""

    old: Part | None
    new: Part | None
    parent: str = ""


# For functions that make a part from hashable values. Handing back the very same part lets the
# seats of a table share it, and lets `changes` pass over it at a glance.
shared = lru_cache(maxsize=512)


def part(element: str, template: str, items: Iterable[Part] = (), /, **context: Hashable) -> Part:
    values, slots = [], []
    for name, value in context.items():
        if isinstance(value, Part):
            slots.append((name, value))
        else:
            values.append((name, value))
    return Part(element, template, tuple(values), tuple(slots), tuple(items))


def group(element: str, look: str, items: Iterable[Part]) -> Part:
    """A plain container for parts."""
    return part(element, "games/table/group.html", items, look=look)


@shared
def text(element: str, words: str) -> Part:
    """Words that change more often than what is around them."""
    return part(element, "games/table/text.html", words=words)


def changes(old: Part, new: Part) -> Iterator[Change]:
    """The smallest edits that turn one screen into another."""
    if old.items is new.items and not old.slots:  # Leaves, which are most of what is compared.
        if old != new:
            yield Change(old, new)
        return
    old_items = {item.id: item for item in old.items}
    new_ids = [item.id for item in new.items]
    kept = [element for element in old_items if element in new_ids]
    reordered = new_ids[: len(kept)] != kept
    if reordered or (old_items and not kept) or _frame(old) != _frame(new):
        yield Change(old, new)
        return
    for (_, old_slot), (_, new_slot) in zip(old.slots, new.slots, strict=True):
        if old_slot is not new_slot and old_slot != new_slot:
            yield from changes(old_slot, new_slot)
    yield from (Change(item, None) for item in old.items if item.id not in kept)
    for item in new.items:
        if item.id not in old_items:
            yield Change(None, item, new.id)
        elif old_items[item.id] is not item and old_items[item.id] != item:
            yield from changes(old_items[item.id], item)


def _frame(of: Part) -> object:
    return of.template, of.values, [(name, slot.id) for name, slot in of.slots]
