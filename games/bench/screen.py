"""A browser's picture of a room, kept from socket frames alone, and a way to play from it."""

import re
from dataclasses import dataclass, field
from html import unescape
from html.parser import HTMLParser
from random import Random

_VOID_TAGS = ("img", "input", "link", "meta")
_HEADER = re.compile(r'<header data-seen="(\d+)"[^>]*>(.*?)</header>')
_CUE = re.compile(r"<p[^>]*>(.*?)</p>")


@dataclass
class Element:
    """An element with an id. Text in tags without one counts as its own."""

    attributes: dict[str, str]
    parent: str | None
    text: str = ""
    children: list[str] = field(default_factory=list)


class Screen(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.elements: dict[str, Element] = {}
        self.seen = 0
        self._open: list[str | None] = []

    def apply(self, frame: str) -> list[str]:
        """Take in a frame, and return what it announced."""
        header = _HEADER.match(frame)
        if header is None:
            return []
        self.seen = int(header[1])
        self.feed(frame[header.end() :])
        return [unescape(cue) for cue in _CUE.findall(header[2])]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        name, into = attributes.get("id"), attributes.pop("into", None)
        parent = self._open[-1] if self._open else None
        if name and "gone" in attributes:
            self._remove(name)
            name = None
        elif name and attributes.pop("patch", None) is not None:
            merged = self.elements[name].attributes | attributes
            kept = (key for key in merged if "!" not in key and f"!{key}" not in merged)
            self.elements[name].attributes = {key: merged[key] for key in kept}
        elif name and not self._open and not into and name in self.elements:
            for child in list(self.elements[name].children):
                self._remove(child)
            self.elements[name] = Element(attributes, self.elements[name].parent)
        elif name:
            parent = into or parent
            self.elements[name] = Element(attributes, parent)
            if parent:
                self.elements[parent].children.append(name)
        if tag not in _VOID_TAGS:
            self._open.append(name or parent)

    def handle_endtag(self, tag: str) -> None:
        self._open.pop()

    def handle_data(self, data: str) -> None:
        if self._open and self._open[-1]:
            self.elements[self._open[-1]].text += data.strip()

    def _remove(self, name: str) -> None:
        element = self.elements[name]
        for child in list(element.children):
            self._remove(child)
        del self.elements[name]
        if element.parent:
            self.elements[element.parent].children.remove(name)

    @property
    def is_over(self) -> bool:
        return "final" in self._attribute("result", "class")

    def click(self, random: Random, call_rate: float = 0) -> dict[str, object] | None:
        """A message for a legal move, if the table is waiting for one from this seat."""
        move = self._move(random, call_rate)
        match = self._attribute("screen", "data-match")
        return {"match": int(match), "seen": self.seen, "move": move} if move else None

    def _move(self, random: Random, call_rate: float) -> dict[str, object] | None:
        for control in ("act-return", "act-continue", "act-back"):
            if control in self.elements:
                return {"do": self._attribute(control, "data-do")}
        if "yours" not in self._attribute("prompt", "class"):
            return None
        if "offer" in self.elements:
            offered = {do: self._attribute("offer", f"data-{do}") for do in ("play", "boink")}
            options = [(do, card) for do, cards in offered.items() for card in cards.split()]
            return dict(zip(("do", "card"), random.choice(options), strict=True))
        hand = next(name for name, each in self.elements.items() if "data-own" in each.attributes)
        if self._attribute(hand, "data-direct") == "swap" and random.random() < 0.5:
            spots = [spot for spot in self._under(hand) if "aria-disabled" not in spot]
            return {"do": "swap", "spot": int(random.choice(spots)["data-spot"])}
        if not self._attribute("act-call", "aria-disabled") and random.random() < call_rate:
            return {"do": "call"}
        return {"do": self._attribute("act-main", "data-do")}

    def _attribute(self, name: str, attribute: str) -> str:
        return self.elements[name].attributes.get(attribute, "") if name in self.elements else ""

    def _under(self, name: str) -> list[dict[str, str]]:
        children = self.elements[name].children if name in self.elements else []
        return [self.elements[child].attributes for child in children]
