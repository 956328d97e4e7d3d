"""`manage.py serve` as a process of its own, on loopback."""

import os
import socket
import subprocess
import sys
from pathlib import Path

from tests.support.waiting import until

ROOT = Path(__file__).parents[2]
FAST = {"DJANGO_SETTINGS_MODULE": "tests.support.fast_settings", "PYTHONPATH": str(ROOT)}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def environment(data_dir, **variables):
    settings = {"DATA_DIR": str(data_dir), "DJANGO_SETTINGS_MODULE": "config.settings"}
    return os.environ | settings | variables


def manage(data_dir, *arguments, stdin=None, **variables):
    return subprocess.run(
        [sys.executable, "manage.py", *map(str, arguments)],
        cwd=ROOT,
        env=environment(data_dir, **variables),
        input=stdin,
        capture_output=True,
        text=True,
        timeout=120,
    )


class Server:
    def __init__(self, data_dir, program=(sys.executable, ROOT / "manage.py"), **variables):
        self.port, self.data_dir, self.program = free_port(), data_dir, program
        self.url = f"http://127.0.0.1:{self.port}"
        self.variables, self.log = variables, data_dir / f"server-{self.port}.log"
        self.process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.kill()

    @property
    def output(self):
        return self.log.read_text()

    def start(self):
        with self.log.open("a") as log:
            starts = self.output.count("is running")
            self.process = subprocess.Popen(
                [*self.program, "serve", "--port", str(self.port)],
                cwd=self.data_dir,
                env=environment(self.data_dir, **self.variables),
                stdout=log,
                stderr=log,
            )

        def running():
            assert self.process.poll() is None, self.output
            return self.output.count("is running") > starts

        until(running, seconds=90)

    def kill(self):
        self.process.kill()
        self.process.wait()
