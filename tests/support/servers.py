"""`manage.py serve` as a process of its own, on loopback."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

from tests.support.waiting import until

ROOT = Path(__file__).parents[2]
FAST = {"DJANGO_SETTINGS_MODULE": "tests.support.fast_settings", "PYTHONPATH": str(ROOT)}
PATIENT = {"DJANGO_SETTINGS_MODULE": "tests.support.patient_settings"}
MANAGE = sys.executable, ROOT / "manage.py"
COLLECT = "shell", "--command", "import config.asgi"  # Importing it collects the static files.


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def environment(data_dir, **variables):
    settings = {"DATA_DIR": str(data_dir), "DJANGO_SETTINGS_MODULE": "config.settings"}
    # Even where the shell forbids it, keep bytecode, or each process would compile the site again.
    return os.environ | {"PYTHONDONTWRITEBYTECODE": ""} | settings | variables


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


@cache
def _prepared_by(*command):
    """A data folder after this command. It is inside the tests' own, and is deleted with it."""
    folder = Path(tempfile.mkdtemp(dir=os.environ["DATA_DIR"]))
    done = manage(folder, *command)
    assert done.returncode == 0, done.stderr
    return folder


class Server:
    """Unless it is `fresh`, it is given the static files and database that its folder lacks."""

    def __init__(self, data_dir, program=MANAGE, *, fresh=False, **variables):
        self.port, self.data_dir, self.program = free_port(), data_dir, program
        self.is_fresh = fresh or program != MANAGE
        self.url = f"http://127.0.0.1:{self.port}"
        self.variables, self.log = variables, data_dir / f"server-{self.port}.log"
        self.process = None

    def __enter__(self):
        if not self.is_fresh:
            self._skip_first_start()
        self.start()
        return self

    def _skip_first_start(self):
        if not (static := self.data_dir / "static").exists():
            shutil.copytree(_prepared_by(*COLLECT) / static.name, static)
        database = self.data_dir / "db.sqlite3"
        if "DATABASE_URL" not in self.variables and not database.exists():
            shutil.copy(_prepared_by("migrate") / database.name, database)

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
