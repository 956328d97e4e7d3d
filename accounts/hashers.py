"""Django's Argon2, at its full strength, for a few passwords at a time."""

import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from django.contrib.auth.hashers import Argon2PasswordHasher

from config.runtime.waiting import release_slot_and_connection

T = TypeVar("T")

AT_ONCE = 2  # Each hash takes 100 MB and eight threads.


def _give_way_to_tables() -> None:
    if sys.platform == "linux":  # Elsewhere, this would slow the whole process.
        os.nice(10)


_hashing = ThreadPoolExecutor(AT_ONCE, "hash", initializer=_give_way_to_tables)


def _in_turn(work: Callable[..., T], *arguments: str) -> T:
    release_slot_and_connection()
    return _hashing.submit(work, *arguments).result()


class QueuedArgon2Hasher(Argon2PasswordHasher):
    def encode(self, password: str, salt: str) -> str:
        return _in_turn(super().encode, password, salt)

    def verify(self, password: str, encoded: str) -> bool:
        return _in_turn(super().verify, password, encoded)
