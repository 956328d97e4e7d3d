"""docs/api.md says what the code does, and its bot plays."""

import json
import re
import shlex
import sys

import msgspec
import pytest

from games.api.services import invitations, online
from games.api.views.routes import ENDPOINTS
from games.bots import protocol
from games.catalog import GAMES
from games.matches.services import log
from games.rooms.services import seats, starting
from tests.support.bots import starter_bot
from tests.support.cast import lobby
from tests.support.commands import output_of
from tests.support.servers import ROOT
from tests.support.waiting import until

MANUAL = (ROOT / "docs/api.md").read_text()
STARTER, FOR_THE_ARENA = re.findall(r"```python\n(.*?)```", MANUAL, re.S)


def test_the_download_is_the_manuals_bot():
    assert (ROOT / "static/bot.py").read_text() == STARTER


def test_the_starter_bot_plays_a_match_of_each_game(site, robo, mina, clock):
    rooms = [lobby(game, mina, bots=2, rounds=1) for game in GAMES]
    with starter_bot(site, robo.secret):
        until(lambda: online.bots().exists(), seconds=60)
        for room in rooms:
            seats.stand(room, mina)
            invitations.invite(room, mina, robo.pk)
            starting.start(room, mina)
        for room in rooms:
            until(lambda: clock.skip(3) or log.load(room.match).over, seconds=60)  # noqa: B023
            own = [each for each in log.entries(room.match_id) if each.move.seat == 2]
            assert own
            assert not any(each.auto for each in own)


@pytest.mark.parametrize("game", GAMES)
def test_the_starter_bot_runs_in_the_arena_with_its_last_line_changed(game, tmp_path):
    path = tmp_path / "bot.py"
    path.write_text("".join(STARTER.splitlines(keepends=True)[:-1]) + FOR_THE_ARENA)
    bot = "cmd:" + shlex.join([sys.executable, str(path)])
    output = output_of("arena", game=game, bot=bot, against="casual", deals=2, timeout=60)
    assert "in 2 deals played from 4 seats" in output


def test_the_examples_have_the_shapes_of_the_code():
    boyo = protocol.RENDERINGS["boyo"]
    types = protocol.Invited, protocol.State[boyo.view_type, boyo.event_type], protocol.Answer
    for text, shape in zip(re.findall(r"```json\n(.*?)```", MANUAL, re.S), types, strict=True):
        written = msgspec.json.encode(msgspec.json.decode(text, type=shape))
        assert json.loads(written) == json.loads(text)


def test_every_route_and_key_is_described():
    for endpoint in ENDPOINTS:
        path = re.sub(r"<slug:(\w+)>", lambda part: part[1].upper(), endpoint.path)
        assert f"`{endpoint.method} /api/v1/{path}`" in MANUAL
    seat_section = MANUAL.partition("## A seat")[2].partition("\n## ")[0]
    assert [key for key in protocol.State.__struct_fields__ if f"`{key}`" not in seat_section] == []
    for key, game in GAMES.items():
        section = seat_section + MANUAL.partition(f"## {game.name}\n")[2].partition("\n## ")[0]
        view, event, *_ = protocol.RENDERINGS[key]
        keys = (*view.__struct_fields__, *event.__struct_fields__)
        assert [each for each in keys if f"`{each}`" not in section] == []
