"""Finds a game's presentation in its `ui/` package, so that only the catalog lists the games."""

from collections.abc import Iterable, Sequence
from functools import cache
from importlib import import_module
from typing import Any, Protocol, cast

from games.engine.cards import Card
from games.engine.coach import Reason, Remark
from games.engine.moves import Move
from games.screens.board import Presenter
from games.screens.examples import Example


class Wording(Protocol):
    """A game's own words."""

    def instruction(self, move: Move | None, names: Sequence[str], card: Card | None = None) -> str:
        """A move, or making none, as advice: "Swap it into spot 2". `card` is the one on offer."""

    def title(self, kind: str) -> str:
        """Of a mistake or a credit."""

    def sentence(self, reason: Reason, names: Sequence[str]) -> str: ...

    def cards_concerned(self, remark: Remark, seat: int) -> list[str]:
        """The ids of the cards on the table that a remark is about."""

    def heading(self, title: str, cost: float) -> str:
        """A title with its cost in the game's unit, which is all that an outdated review has."""

    def method(self) -> str:
        """How accuracy is worked out."""


@cache
def presenter_of(game_key: str) -> Presenter[Any, Any, Any]:
    return cast(Presenter[Any, Any, Any], import_module(f"games.{game_key}.ui.presenter"))


@cache
def wording_of(game_key: str) -> Wording:
    return cast(Wording, import_module(f"games.{game_key}.ui.advice"))


def examples_of(game_key: str) -> Iterable[Example]:
    return cast(Iterable[Example], import_module(f"games.{game_key}.ui.examples").examples())
