"""Keeps the secrets in links out of the log."""

import logging
import re
from collections.abc import Iterable

MASK = "***"
# Any query may hold a key, or under `next` a whole link.
_QUERY = re.compile(r"""(/[\w.-]*\?)[^\s'"]+""")


class MaskingFormatter(logging.Formatter):
    """Works on the finished text, as libraries log paths in messages and tracebacks alike."""

    def __init__(self, fmt: str, secret_after: Iterable[str]) -> None:
        super().__init__(fmt)
        prefixes = "|".join(map(re.escape, secret_after))
        # At the start of a path, so that source files keep their names. Keys are never short.
        self._secret = re.compile(rf"""((?:(?<![\w.-])|://[^/\s]+)(?:{prefixes}))[^/\s'"]{{8,}}""")

    def format(self, record: logging.LogRecord) -> str:
        text = _QUERY.sub(rf"\1{MASK}", super().format(record))
        return self._secret.sub(rf"\1{MASK}", text)
