"""Real servers on a throwaway data folder, and what they cost."""

import json
import os
import re
import socket
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import count, repeat
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil

import config

_MANAGE = (sys.executable, "-m", "config.cli")
# The caller's own site must never be the one that is measured, or written to.
_OWN_SETTINGS = ("DATABASE_URL", "REDIS_URL", "EMAIL_URL", "SITE_URL", "TRUSTED_PROXIES", "DEBUG")


class Site:
    def __init__(self, folder: str, services: Mapping[str, str], *, by_room: bool) -> None:
        inherited = {name: value for name, value in os.environ.items() if name not in _OWN_SETTINGS}
        own = {"DATA_DIR": folder, "DJANGO_SETTINGS_MODULE": "config.settings"}
        own["DAILY_BACKUPS"] = "0"  # A new site's first one would fall in the middle of a run.
        self.push_listener = socket.create_server(("127.0.0.1", 0))
        own["PUSH_SERVICES"] = f"http://127.0.0.1:{self.push_listener.getsockname()[1]}"
        self._options: dict[str, Any] = {
            "env": inherited | own | dict(services),
            "cwd": Path(config.__file__).parents[1],
            "stdout": subprocess.PIPE,
            "text": True,
        }
        self.urls: list[str] = []
        self._servers: list[subprocess.Popen[str]] = []
        self._by_room, self._next = by_room, count()

    def start(self, ports: Iterable[str]) -> None:
        commands = ([*_MANAGE, "serve", "--port", port] for port in ports)
        self._servers = [subprocess.Popen(command, **self._options) for command in commands]
        self.urls = [_address_of(server) for server in self._servers]

    def kill(self) -> None:
        for server in self._servers:
            with server:
                server.kill()

    def restart(self) -> None:
        self.kill()
        self.start([url.rpartition(":")[2] for url in self.urls])

    def urls_for_room(self) -> Iterator[str]:
        """Where each of a room's sockets goes: all to one process, or to one after another."""
        numbers = repeat(next(self._next)) if self._by_room else self._next
        return (self.urls[number % len(self.urls)] for number in numbers)

    def seat(self, **wanted: object) -> dict[str, list[dict[str, Any]]]:
        """Have a process with this site's settings fill its database. See `seating.py`."""
        code = f"from games.bench.seating import print_tables; print_tables({json.dumps(wanted)!r})"
        command = [*_MANAGE, "shell", "--no-imports", "--command", code]
        tables: dict[str, Any] = json.loads(
            subprocess.run(command, check=True, **self._options).stdout
        )
        return tables

    def call(self, function: Callable[..., Mapping[str, float]], *args: object) -> dict[str, float]:
        """Have a process with this site's settings call a function that gives figures."""
        module = function.__module__
        code = f"import json, {module}; print(json.dumps({module}.{function.__name__}(*{args!r})))"
        command = [*_MANAGE, "shell", "--no-imports", "--command", code]
        return dict(json.loads(subprocess.run(command, check=True, **self._options).stdout))

    def _processes(self) -> list[psutil.Process]:
        servers = [psutil.Process(server.pid) for server in self._servers]
        return [each for server in servers for each in (server, *server.children(True))]

    def cpu_seconds(self) -> float:
        return sum(sum(process.cpu_times()[:2]) for process in self._processes())

    def memory_mb(self) -> float:
        return float(sum(process.memory_info().rss for process in self._processes())) / 2**20


def _address_of(server: subprocess.Popen[str]) -> str:
    assert server.stdout is not None
    for line in server.stdout:
        if address := re.search(r"http://[\d.:]+", line):
            return address[0]
    raise RuntimeError("The server did not start.")


@contextmanager
def running_site(processes: int, services: Mapping[str, str], *, by_room: bool) -> Iterator[Site]:
    with TemporaryDirectory(prefix="boyoboink-bench-") as folder:
        site = Site(folder, services, by_room=by_room)
        try:
            site.start(["0"] * processes)
            yield site
        finally:
            site.kill()
            site.push_listener.close()
