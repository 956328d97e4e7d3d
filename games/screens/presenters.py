"""Finds a game's presentation in its `ui/` package, so that only the catalog lists the games."""

from collections.abc import Iterable, Sequence
from functools import cache
from importlib import import_module
from typing import Any, Protocol, cast

from games.engine.coach import Remark
from games.engine.moves import Move
from games.screens.board import Presenter
from games.screens.examples import Example


class Wording(Protocol):
    """A game's own words."""

    def instruction(self, move: Move, names: Sequence[str]) -> str:
        """A move as advice: "Swap it into spot 2"."""

    def title(self, remark: Remark) -> str: ...

    def reason(self, remark: Remark, names: Sequence[str]) -> str: ...

    def better(self, remark: Remark, names: Sequence[str]) -> str:
        """What to have done, as an instruction."""

    def heading(self, title: str, cost: float) -> str:
        """A title with its cost, in the game's unit."""

    def praise(self, remark: Remark) -> str:
        """The title of a credit."""

    def merit(self, remark: Remark, names: Sequence[str]) -> str:
        """Why the move is good."""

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
