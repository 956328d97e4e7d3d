"""How a feature adds to the core, which never names one.

The core declares a `Hook`. A feature in `settings.FEATURES` answers it with the same name in its
own `hooks.py`.
"""

from collections.abc import Iterator
from functools import cached_property
from importlib import import_module
from importlib.util import find_spec
from typing import Generic, TypeVar

from django.conf import settings

T = TypeVar("T")


class Hook(Generic[T]):
    """Iterating gives the answers, in the order of the features."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __iter__(self) -> Iterator[T]:
        return iter(self._answers)

    @cached_property
    def _answers(self) -> list[T]:
        """Found at first use, as features import the core that declares this."""
        paths = (f"{feature}.hooks" for feature in settings.FEATURES)
        modules = (import_module(path) for path in paths if find_spec(path))
        return [getattr(each, self.name) for each in modules if hasattr(each, self.name)]
