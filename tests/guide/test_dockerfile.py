"""The Dockerfile's steps, run without Docker, and its program under compose.yaml's settings.

Debian 13 with its own Python 3.13 stands in for the base image. PostgreSQL and Redis are Debian's.
"""

import json
import re
import shlex

import pytest

from tests.guide import sources
from tests.support.servers import ROOT
from tests.support.waiting import until

pytestmark = pytest.mark.guide

BASE = """
apt-get update
apt-get install -y --no-install-recommends python3-venv
python3 -m venv /usr/local
"""
BIND_SOURCE = "--mount=type=bind,target=/source"
VARIABLES = {"DOMAIN": "cards.example.org", "DB_PASSWORD": "secret"}
SERVICES = """
apt-get update
apt-get install -y --no-install-recommends postgresql redis-server
echo 127.0.0.1 db redis >> /etc/hosts
runuser -u postgres -- psql -c "CREATE USER boyoboink SUPERUSER PASSWORD 'secret'"
runuser -u postgres -- createdb --encoding=UTF8 --template=template0 boyoboink
"""


def instructions():
    text = (ROOT / "deploy/Dockerfile").read_text().replace("\\\n", "")
    return re.findall(r"^([A-Z]+) (.+)", text, re.M)


def compose_settings():
    text = (ROOT / "deploy/compose.yaml").read_text()
    text = re.sub(r"\$\{(\w+)[^}]*\}", lambda found: VARIABLES.get(found[1], ""), text)
    of_the_site = text.partition("site-2:")[0]
    return [
        f"{name}={value}" for name, value in re.findall(r"^ +([A-Z_]+): (.*)", of_the_site, re.M)
    ]


def test_the_steps_build_a_site_that_runs_as_compose_would_run_it(boot):
    image, machine = dict(instructions()), boot("image", "trixie")
    assert image["FROM"] == "python:3.13-slim-trixie"
    sources.copy_current(machine.path("/source"))
    with machine.fetching_packages():
        machine.run(BASE)
        machine.run("mount --bind -o ro /source /source")
        for step in (rest for word, rest in instructions() if word == "RUN"):
            machine.run(step.removeprefix(BIND_SOURCE))
        machine.run("umount /source; rm -r /source")
        machine.run(SERVICES)

    settings = [f"--setenv={each}" for each in (image["ENV"], *compose_settings())]
    start = ["systemd-run", f"--uid={image['USER']}", *settings]
    program, arguments = json.loads(image["ENTRYPOINT"]), json.loads(image["CMD"])
    check = shlex.join(json.loads(image["HEALTHCHECK"].removeprefix("CMD")))

    def is_healthy(port):
        machine.run(
            "systemctl is-active site-8000 && systemctl is-active site-8001 || ! journalctl -n 50"
        )
        return machine.run(f"{check.replace('8000', port)} && echo yes || :") == "yes\n"

    # Both start at once, on one empty volume and database.
    machine.run(shlex.join([*start, "--unit=site-8000", *program, *arguments]))
    machine.run(shlex.join([*start, "--unit=site-8001", *program, *arguments, "--port=8001"]))
    until(lambda: is_healthy("8000") and is_healthy("8001"), seconds=600, every=2)

    command = [*start, "--wait", "--pipe", *program]
    admin = ["createsuperuser", "--no-input", "--username=mina"]
    machine.run(shlex.join([*command, *admin]))
    machine.run(shlex.join([*command, "backup", "/data/first.zip"]))
    assert "db.pgdump" in machine.run("python -m zipfile --list /data/first.zip")
