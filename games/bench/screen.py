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
        self.seen = 0
        self._elements: dict[str, Element] = {}
        self._unread: dict[str, str] = {}  # The latest fragment for each region.
        self._open: list[str | None] = []

    def apply(self, frame: str) -> list[str]:
        """Take in a frame, and return what it announced."""
        first, *fragments = frame.split("\n")
        header = _HEADER.match(first)
        if header is None:
            return []
        self.seen = int(header[1])
        for fragment in fragments:
            name = fragment.split(' id="', 1)[1].partition('"')[0]
            self._unread = (self._unread if name != "screen" else {}) | {name: fragment}
        return [unescape(cue) for cue in _CUE.findall(header[2])]

    @property
    def elements(self) -> dict[str, Element]:
        self._read(*self._unread)
        return self._elements

    def _read(self, *regions: str) -> None:
        """Only as needed, since parsing takes CPU from the server that is being measured."""
        for name in ("screen", *regions):
            self.feed(self._unread.pop(name, ""))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs if name != "hx-swap-oob"}
        name, parent = attributes.get("id"), self._open[-1] if self._open else None
        if name:
            if name in self._elements and not self._open:
                parent = self._elements[name].parent
                self._empty(name)
            elif parent:
                self._elements[parent].children.append(name)
            self._elements[name] = Element(attributes, parent)
        if tag not in _VOID_TAGS:
            self._open.append(name or parent)

    def handle_endtag(self, tag: str) -> None:
        self._open.pop()

    def handle_data(self, data: str) -> None:
        if self._open and self._open[-1]:
            self._elements[self._open[-1]].text += data.strip()

    def _empty(self, name: str) -> None:
        for child in self._elements[name].children:
            self._empty(child)
            del self._elements[child]

    @property
    def is_over(self) -> bool:
        self._read("result")
        return "final" in self._attribute("result", "class")

    def click(self, random: Random, call_rate: float = 0) -> dict[str, object] | None:
        """A message for a legal move, if the table is waiting for one from this seat."""
        move = self._move(random, call_rate)
        match = self._attribute("screen", "data-match")
        return {"match": int(match), "seen": self.seen, "move": move} if move else None

    def _move(self, random: Random, call_rate: float) -> dict[str, object] | None:
        self._read("result", "prompt", "actions")
        for control in ("act-return", "act-continue", "act-back"):
            if control in self._elements:
                return {"do": self._attribute(control, "data-do")}
        if "yours" not in self._attribute("prompt", "class"):
            return None
        if "offer" in self._elements:
            offered = {do: self._attribute("offer", f"data-{do}") for do in ("play", "boink")}
            options = [(do, card) for do, cards in offered.items() for card in cards.split()]
            return dict(zip(("do", "card"), random.choice(options), strict=True))
        hand = next(name for name, each in self._elements.items() if "data-own" in each.attributes)
        self._read(hand)
        if self._attribute(hand, "data-direct") == "swap" and random.random() < 0.5:
            spots = [spot for spot in self._under(hand) if "aria-disabled" not in spot]
            return {"do": "swap", "spot": int(random.choice(spots)["data-spot"])}
        if not self._attribute("act-call", "aria-disabled") and random.random() < call_rate:
            return {"do": "call"}
        return {"do": self._attribute("act-main", "data-do")}

    def _attribute(self, name: str, attribute: str) -> str:
        return self._elements[name].attributes.get(attribute, "") if name in self._elements else ""

    def _under(self, name: str) -> list[dict[str, str]]:
        children = self._elements[name].children if name in self._elements else []
        return [self._elements[child].attributes for child in children]
