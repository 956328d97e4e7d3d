"""Keeps the secrets in links out of the log."""

import logging
import re
from collections.abc import Iterable

from django.apps import apps

MASK = "***"
# Any query may hold a key, or under `next` a whole link.
_QUERY = re.compile(r"""(/[\w.-]*\?)[^\s'"]+""")


class MaskingFormatter(logging.Formatter):
    """Masks every query, and the part of a path that follows one of the `secret_paths`.

    It works on the finished text, as libraries log paths in messages and tracebacks alike.
    """

    def __init__(self, fmt: str, secret_paths: Iterable[str]) -> None:
        super().__init__(fmt)
        self._secret_paths = list(secret_paths)

    def format(self, record: logging.LogRecord) -> str:
        # This is no `Hook`, since logging must import nothing and must work before models load.
        configs = apps.get_app_configs() if apps.apps_ready else ()
        added = [path for config in configs for path in getattr(config, "secret_paths", ())]
        prefixes = "|".join(map(re.escape, self._secret_paths + added))
        # At the start of a path, so that source files keep their names. Keys are never short.
        secret = rf"""((?:(?<![\w.-])|://[^/\s]+)(?:{prefixes}))[^/\s'"]{{8,}}"""
        text = _QUERY.sub(rf"\1{MASK}", super().format(record))
        return re.sub(secret, rf"\1{MASK}", text)
