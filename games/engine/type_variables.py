"""`StateT` is a whole round, hidden cards and all. `ViewT` is what one seat may see of it now."""

from typing import TypeVar

from games.engine.moves import Event

ViewT = TypeVar("ViewT")
StateT_contra = TypeVar("StateT_contra", contravariant=True)
ViewT_co = TypeVar("ViewT_co", covariant=True)
ViewT_contra = TypeVar("ViewT_contra", contravariant=True)
EventT_contra = TypeVar("EventT_contra", bound=Event, contravariant=True)
