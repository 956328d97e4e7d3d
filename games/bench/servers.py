"""Real servers on a throwaway data folder, and what they cost."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil

import config

_MANAGE = (sys.executable, "-m", "config.cli")
# The caller's own site must never be the one that is measured, or written to.
_OWN_SETTINGS = ("DATABASE_URL", "REDIS_URL", "EMAIL_URL", "SITE_URL", "TRUSTED_PROXIES", "DEBUG")


class Site:
    def __init__(self, folder: str, services: Mapping[str, str]) -> None:
        inherited = {name: value for name, value in os.environ.items() if name not in _OWN_SETTINGS}
        own = {"DATA_DIR": folder, "DJANGO_SETTINGS_MODULE": "config.settings"}
        self._options: dict[str, Any] = {
            "env": inherited | own | dict(services),
            "cwd": Path(config.__file__).parents[1],
            "stdout": subprocess.PIPE,
            "text": True,
        }
        self.urls: list[str] = []
        self._servers: list[psutil.Process] = []

    @contextmanager
    def serving(self) -> Iterator[None]:
        command = [*_MANAGE, "serve", "--port", "0"]
        with subprocess.Popen(command, **self._options) as server:
            try:
                assert server.stdout is not None
                address = re.search(r"http://[\d.:]+", server.stdout.readline())
                if address is None:
                    raise RuntimeError("The server did not start.")
                self.urls.append(address[0])
                self._servers.append(psutil.Process(server.pid))
                yield
            finally:
                server.terminate()

    def seat(self, **counts: int) -> dict[str, list[dict[str, Any]]]:
        """Have a process with this site's settings fill its database. See `seating.py`."""
        code = f"from games.bench.seating import print_tables; print_tables({json.dumps(counts)!r})"
        command = [*_MANAGE, "shell", "--no-imports", "--command", code]
        tables: dict[str, Any] = json.loads(
            subprocess.run(command, check=True, **self._options).stdout
        )
        return tables

    def _processes(self) -> list[psutil.Process]:
        return [each for server in self._servers for each in (server, *server.children(True))]

    def cpu_seconds(self) -> float:
        return sum(sum(process.cpu_times()[:2]) for process in self._processes())

    def memory_mb(self) -> float:
        return float(sum(process.memory_info().rss for process in self._processes())) / 2**20


@contextmanager
def running_site(processes: int, services: Mapping[str, str]) -> Iterator[Site]:
    with TemporaryDirectory(prefix="boyoboink-bench-") as folder, ExitStack() as servers:
        site = Site(folder, services)
        for _ in range(processes):
            servers.enter_context(site.serving())
        yield site
