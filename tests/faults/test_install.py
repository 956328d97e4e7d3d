"""The distribution, installed away from the checkout."""

import asyncio
import re
import subprocess
import sys
import tomllib
from random import Random

import pytest
from packaging.requirements import Requirement

from tests.faults.players import Player
from tests.support.servers import ROOT, Server, environment
from tests.support.visitors import Visitor

pytestmark = pytest.mark.install

# Those that lean hardest on libraries: the server's internals, accounts, files and both services.
AT_THE_FLOORS = """
    tests/accounts/test_accounts.py tests/api/test_seat.py tests/api/test_starter_bot.py
    tests/clubs/test_nights.py tests/faults/test_redis.py tests/live/test_guards.py
    tests/live/test_unruly_sockets.py tests/site/test_body_limit.py tests/site/test_headers.py
    tests/site/test_stored_data.py tests/notifications/push/test_sending.py
"""


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def test_the_wheel_serves_a_match_and_the_git_url_installs(tmp_path):
    run(sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", tmp_path, ROOT)
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    pip, boyoboink = (tmp_path / "venv/bin" / name for name in ("pip", "boyoboink"))
    run(pip, "install", "-q", "-c", ROOT / "requirements.lock", *tmp_path.glob("*.whl"))

    with Server(tmp_path, program=[boyoboink]) as server:
        assert "boyoboink createsuperuser" in server.output
        host, *friends = visitors = [Visitor(server.url) for _ in range(3)]
        for asset in re.findall(r'"(/static/[^"]+\.(?:css|js))"', host.get("/")):
            assert host.get(asset)
        assert "Verbindung" in host.get("/offline/?language=de")
        room = host.post("/new/", nickname="Host", game="boink")
        for number, friend in enumerate(friends):
            friend.post(room, nickname=f"Friend {number}")
        host.post(f"{room}start/")

        async def play():
            players = [Player(each, room, seat, Random(seat)) for seat, each in enumerate(visitors)]
            await asyncio.wait_for(asyncio.gather(*(p.play([server.url]) for p in players)), 120)

        asyncio.run(play())
        [match] = re.findall(r'href="(/matches/\w+/)"', host.get("/matches/"))
        record = host.get(f"{match}record.json")

    run(pip, "install", "-q", "--force-reinstall", "--no-deps", f"git+{ROOT.as_uri()}")
    elsewhere = environment("", HOME=str(tmp_path), XDG_DATA_HOME=str(tmp_path / "share"))
    verdict = run(boyoboink, "verify", "-", input=record, cwd=tmp_path, env=elsewhere)
    assert '"finished": true' in verdict
    assert list(tmp_path.glob("**/boyoboink/secret_key"))


def floor_of(dependency):
    wanted = Requirement(dependency)
    [floor] = (each.version for each in wanted.specifier if each.operator == ">=")
    return f"{wanted.name}=={floor}"


def test_the_site_works_with_the_oldest_packages_that_it_allows(tmp_path):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    dependencies = project["dependencies"] + project["optional-dependencies"]["postgres"]
    (floors := tmp_path / "floors.txt").write_text("\n".join(map(floor_of, dependencies)))
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    python, tools = tmp_path / "venv/bin/python", ("aiosmtpd", "polib", "pytest-django", "trustme")
    run(python, "-m", "pip", "install", "-q", "-c", floors, f"{ROOT}[postgres]", *tools)
    tests = [python, "-m", "pytest", "-q", "-m", "not (install or sweep)", *AT_THE_FLOORS.split()]
    assert subprocess.run(tests, cwd=ROOT).returncode == 0
