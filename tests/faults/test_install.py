"""The distribution, installed away from the checkout."""

import asyncio
import re
import subprocess
import sys
from random import Random

import pytest

from tests.faults.players import Player
from tests.support.servers import ROOT, Server, environment
from tests.support.visitors import Visitor

pytestmark = pytest.mark.install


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
