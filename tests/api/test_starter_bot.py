"""What the starter bot says, and how it exits."""

import subprocess
import sys
from contextlib import contextmanager

import pytest

from games.api.services import invitations, tokens
from games.live.hub import hub
from games.rooms.services import changes, membership, starting
from tests.support.cast import lobby, play_out
from tests.support.servers import ROOT, free_port
from tests.support.waiting import until


@contextmanager
def running(site, **variables):
    command = [sys.executable, "-u", ROOT / "static/bot.py", site]
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, env=variables, **output) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.mark.parametrize(
    ("variables", "reason"), [({"TOKEN": "boyo_wrong"}, "token"), ({"LADDER": "snap"}, "ladder")]
)
def test_a_bot_that_is_refused_says_why_and_fails(variables, reason, site, robo):
    with running(site, **{"TOKEN": robo.secret} | variables) as bot:
        output = bot.communicate(timeout=60)[0]
    assert (bot.returncode, reason in output, "Connected" in output) == (1, True, False)


def test_a_site_that_is_not_there_is_named():
    with running(f"http://127.0.0.1:{free_port()}") as bot:
        assert bot.stdout.readline().startswith("Can't connect")


def test_a_room_that_closes_with_its_match_is_no_refusal(site, robo, mina):
    room = lobby("boink", mina, bots=2)
    with running(site, TOKEN=robo.secret) as bot:
        assert bot.stdout.readline().startswith("Connected")
        invitations.invite(room, mina, robo.pk)
        starting.start(room, mina)
        assert bot.stdout.readline() == f"Invited to {room.code}\n"
        until(lambda: hub.connections)
        room.refresh_from_db()
        play_out(room)
        changes.redraw(room)
        assert any(line.startswith("Match over") for line in bot.stdout)
        membership.leave(room, robo)
        until(lambda: not hub.connections)
        invitations.invite(another := lobby("boink", mina), mina, robo.pk)
        assert bot.stdout.readline() == f"Invited to {another.code}\n"

        tokens.issue(robo)
        assert bot.wait(60) == 1
