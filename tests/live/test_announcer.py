"""News of moves, from a process that makes them faster than the channel layer takes them."""

import asyncio
from unittest.mock import Mock

from games import broadcast
from games.live.announcer import Announcer
from games.live.hub import Hub


def published(monkeypatch, moves):
    """The layer is still busy with one move while these are made."""
    sent, announcer = [], Announcer()

    async def play():
        is_busy, may_go_on = asyncio.Event(), asyncio.Event()

        async def group_send(group, message):
            sent.append((group, message))
            is_busy.set()
            await may_go_on.wait()

        monkeypatch.setattr(broadcast, "get_channel_layer", lambda: Mock(group_send=group_send))
        announcer.announce(999, 1)
        await is_busy.wait()
        for move in moves:
            announcer.announce(*move)
        may_go_on.set()
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

    monkeypatch.setattr(broadcast, "SEND_SECONDS", None)
    asyncio.run(play())
    return sent[1:]


def test_a_few_rooms_each_get_their_latest_move(monkeypatch):
    assert published(monkeypatch, [(1, 5), (2, 8), (1, 6)]) == [
        ("room.1", {"type": "moved", "room": 1, "number": 6}),
        ("room.2", {"type": "moved", "room": 2, "number": 8}),
    ]


def test_a_backlog_is_one_message_which_wakes_the_rooms_that_are_behind(monkeypatch):
    moves = [(room_id, number) for number in range(1, 11) for room_id in range(1, 101)]
    [(group, message)] = published(monkeypatch, moves)
    monkeypatch.setattr("games.live.hub.writer", Mock())  # A hub tells it when to give way.
    other, behind, level = Hub(), Mock(position=(1, 9)), Mock(position=(1, 10))
    other.rooms = {7: behind, 8: level}
    other._hear(message)
    assert group == broadcast.SITE_GROUP
    assert (behind.refresh_soon.call_count, level.refresh_soon.call_count) == (1, 0)
