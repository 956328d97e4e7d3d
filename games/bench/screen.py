"""A browser's picture of a room, kept from socket frames alone, and a way to play from it."""

import re
from dataclasses import dataclass, field
from html import unescape
from html.parser import HTMLParser
from itertools import count, takewhile
from random import Random

_VOID_TAGS = ("img", "input", "link", "meta")
_HEADER = re.compile(r'<header data-seen="(\d+)"[^>]*>(.*?)</header>')
_CUE = re.compile(r"<p[^>]*>(.*?)</p>")
_ATTRIBUTE = re.compile(r'([\w-]+)="([^"]*)"')
_OWN_HAND = re.compile(r'id="holding-(\d+)"[^>]* data-own')
_WAYS_ON = (("result", "act-return"), ("result", "act-continue"), ("actions", "act-back"))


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
        self._latest: dict[str, str] = {}  # The whole screen, and each region sent since.
        self._unread: list[str] = []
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
            if name == "screen":
                self._latest, self._unread = {}, []
            self._latest[name] = fragment
            if name not in self._unread:
                self._unread.append(name)
        return [unescape(cue) for cue in _CUE.findall(header[2])]

    @property
    def elements(self) -> dict[str, Element]:
        while self._unread:
            self.feed(self._latest[self._unread.pop(0)])
        return self._elements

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

    def shows(self, text: str) -> bool:
        return any(text in fragment for fragment in self._latest.values())

    @property
    def is_over(self) -> bool:
        return "final" in self._tag("result", "result").get("class", "")

    def click(self, random: Random, call_rate: float = 0) -> dict[str, object] | None:
        """A message for a legal move, if the table is waiting for one from this seat."""
        if (move := self._move(random, call_rate)) is None:
            return None
        match = self._tag("screen", "screen")["data-match"]
        return {"match": int(match), "seen": self.seen, "move": move}

    def _move(self, random: Random, call_rate: float) -> dict[str, object] | None:
        for region, name in _WAYS_ON:
            if control := self._tag(region, name):
                return {"do": control["data-do"]}
        if "yours" not in self._tag("prompt", "prompt").get("class", ""):
            return None
        if offer := self._tag("actions", "offer"):
            offered = {do: offer.get(f"data-{do}", "") for do in ("play", "boink")}
            options = [(do, card) for do, cards in offered.items() for card in cards.split()]
            return dict(zip(("do", "card"), random.choice(options), strict=True))
        seat = _OWN_HAND.findall(self._latest["screen"])[0]
        hand = f"holding-{seat}"
        if self._tag(hand, hand)["data-direct"] == "swap" and random.random() < 0.5:
            spots = takewhile(bool, (self._tag(hand, f"spot-{seat}-{n}") for n in count()))
            held = [spot for spot in spots if "aria-disabled" not in spot]
            return {"do": "swap", "spot": int(random.choice(held)["data-spot"])}
        if "aria-disabled" not in self._tag("actions", "act-call") and random.random() < call_rate:
            return {"do": "call"}
        return {"do": self._tag("actions", "act-main")["data-do"]}

    def _tag(self, region: str, name: str) -> dict[str, str]:
        """An element's attributes, without the parser, which would take a core from the server."""
        html = self._latest.get(region) or self._latest.get("screen", "")
        if (start := html.find(f' id="{name}"')) < 0:
            return {}
        return dict(_ATTRIBUTE.findall(html, start, html.index(">", start)))
