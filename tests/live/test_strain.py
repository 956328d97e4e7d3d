"""What a process does with more than it can take: it queues, sheds, refuses and frees."""

import gc
import time
import weakref
from contextlib import ExitStack, contextmanager

import pytest
from channels.layers import get_channel_layer
from django.contrib.sessions.models import Session
from websockets.exceptions import ConnectionClosed

from accounts.guests import create_guest
from config.runtime.server import close_codes
from games import broadcast, capacity
from games.live import consumer, database, gate, meter
from games.live import room as live_room
from games.live.hub import hub
from games.models import Match, Room
from games.rooms.screens import room as room_screen
from games.rooms.services import chat, entry, membership, sessions, snapshot
from tests.support.cast import lobby, play_out, session_of, table
from tests.support.pages import act
from tests.support.sockets import room_socket
from tests.support.waiting import held_up, until


def counted(monkeypatch, module, name):
    calls, real = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *args: calls.append(args) or real(*args))
    return calls


@pytest.fixture
def knock(site):
    """Opens a socket without waiting to be let in."""
    with ExitStack() as sockets:
        yield lambda session, room: sockets.enter_context(
            room_socket(site, room.get_absolute_url(), session)
        )


@pytest.fixture
def queue_behind(knock, mina):
    """While it lasts, every turn at the gate is taken."""

    @contextmanager
    def held():
        rooms, session = [lobby("boyo", mina) for _ in range(gate.TURNS_AT_ONCE)], session_of(mina)
        with held_up(database.read):
            for turns, room in enumerate(rooms, 1):
                knock(session, room)
                until(lambda turns=turns: (hub.gate.turns, hub.gate.waiting) == (turns, 0))
            yield

    return held


def test_nothing_is_done_for_a_socket_that_gave_up(queue_behind, knock, otto, jo, monkeypatch):
    room, gone, patient = lobby("boyo", otto, jo), session_of(otto), session_of(jo)
    asked = counted(monkeypatch, entry, "socket_passes")
    with queue_behind():
        quitter, stayer = knock(gone, room), knock(patient, room)
        until(lambda: hub.gate.waiting == 2)
        quitter.send("ping")
        quitter.close()
        until(lambda: hub.gate.waiting == 1)
    assert 'id="screen"' in stayer.recv(10)
    assert (sessions.SESSION, {(room.code, patient)}) in asked


def test_a_room_is_read_once_for_all_who_wait(queue_behind, knock, otto, jo, monkeypatch):
    room, reads = table("boyo", otto, jo), counted(monkeypatch, snapshot, "read_many")
    keys = [session_of(user) for user in (otto, jo, otto)]
    with queue_behind():
        tabs = [knock(key, room) for key in keys]
        until(lambda: hub.gate.waiting == 3)
    assert all('id="screen"' in tab.recv(10) for tab in tabs)
    assert [pk for args in reads for pk in args[0]].count(room.pk) == 1


def test_a_socket_in_the_queue_is_told_to_hold_on(queue_behind, knock, otto, monkeypatch):
    room, session = lobby("boyo", otto), session_of(otto)
    monkeypatch.setattr(consumer, "QUEUED_SECONDS", 0.01)
    with queue_behind():
        tab = knock(session, room)
        assert [tab.recv(10), tab.recv(10)] == ["pong"] * 2
    until(lambda: 'id="screen"' in tab.recv(10))


def test_rooms_read_together_are_as_if_read_alone(mina, otto, jo, django_assert_max_num_queries):
    rooms = [
        lobby("boink", jo),
        table("boyo", mina, otto, played="0 ready"),
        table("boink", jo, bots=2),
    ]
    play_out(rooms[2])
    chat.say(rooms[1], otto, "Hello!")
    chat.ignore(mina, otto, blocks=False)
    with django_assert_max_num_queries(17):
        together = snapshot.read_many([room.pk for room in rooms])
    for room in rooms:
        (state, folded), (alone, refolded) = together[room.pk], snapshot.read(room.pk)
        assert state == alone
        assert (folded and folded.match) == (refolded and refolded.match)


def test_signing_out_catches_a_socket_on_its_way_in(knock, mina, monkeypatch):
    room, session, read_many = lobby("boyo", mina), session_of(mina), snapshot.read_many

    def sign_out_meanwhile(room_ids):
        Session.objects.get(pk=session).delete()
        until(lambda: all(each._has_left for each in hub.admission.entering))
        return read_many(room_ids)

    monkeypatch.setattr(snapshot, "read_many", sign_out_meanwhile)
    with pytest.raises(ConnectionClosed):
        knock(session, room).recv(20)


def test_a_damaged_room_does_not_keep_out_those_read_with_it(mina, otto):
    sound, damaged = lobby("boyo", mina), lobby("boyo", otto)
    Room.objects.filter(pk=damaged.pk).update(game_key="gone")
    assert list(snapshot.read_many([sound.pk, damaged.pk])) == [sound.pk]


def test_the_queue_has_an_end(queue_behind, knock, otto, monkeypatch):
    room, session = lobby("boyo", otto), session_of(otto)
    with queue_behind():
        monkeypatch.setattr(gate, "MOST_WAITING", 1)
        first, second = knock(session, room), knock(session, room)
        with pytest.raises(ConnectionClosed, match=str(close_codes.TRY_AGAIN)):
            second.recv(10)
    assert 'id="screen"' in first.recv(10)


def test_a_full_site_starts_no_match_plays_on_and_recovers(
    open_tab, mina, otto, client_of, settings
):
    playing, waiting = table("boyo", mina, otto), lobby("boyo", mina, otto)
    play_out(finished := table("boyo", mina, otto, rounds=1))
    tab, host = open_tab(mina, playing), client_of(mina)
    usual, settings.TABLE_LAG_LIMIT = settings.TABLE_LAG_LIMIT, 0
    until(capacity.is_full)
    health = host.get("/healthz")
    assert (health.status_code, health.json()["tables"]) == (200, "full")
    for answer in (
        act(host, waiting, "start"),
        act(host, finished, "rematch", game="boyo"),
        host.post("/play/", {"game": "boyo", "bots": 1, "profile": "Regular"}),
        host.post("/learn/boink/"),
    ):
        assert "The site is full" in answer.text
    finished.refresh_from_db()
    assert (Match.objects.count(), finished.match is not None) == (2, True)
    assert tab.click("ready") is None
    assert open_tab(otto, playing).click("ready") is None
    settings.TABLE_LAG_LIMIT = usual
    assert act(host, waiting, "start").status_code == 204


def test_a_dead_process_does_not_keep_the_site_full():
    capacity.report(capacity.Load("dead", 1, 4, 0, 1, 99, time.time() - capacity.STALE_SECONDS))
    assert capacity.loads() == []


@pytest.mark.parametrize(("stalls", "lag"), [([0, 0, 9, 0, 0], 0), ([0, 0, 0, 2, 2, 2], 2)])
def test_lag_is_what_lasts_and_not_one_stall(stalls, lag, monkeypatch):
    now, left, measured = [0.0], list(stalls), meter.Meter()

    async def sleep(seconds):
        now[0] += seconds + left.pop(0)

    monkeypatch.setattr(meter, "asyncio", type("Loop", (), {"sleep": sleep}))
    monkeypatch.setattr(meter, "time", type("Time", (), {"monotonic": lambda: now[0]}))
    with pytest.raises(IndexError):
        measured.run().send(None)
    assert measured.lag == lag


def test_illegal_clicks_are_refused_without_a_query_each(open_tab, mina, otto, monkeypatch):
    monkeypatch.setattr(live_room, "RECHECK_SECONDS", 600)
    tab = open_tab(otto, table("boyo", mina, otto, played="0 ready, 1 ready"))
    reads = counted(monkeypatch, snapshot, "read")
    assert all(tab.click("draw", seen=3) for _ in range(20))
    assert len(reads) == 1


def test_a_burst_of_chat_is_read_in_one_go(open_tab, mina, monkeypatch):
    talkers = [create_guest(f"Guest {number}") for number in range(3)]
    tab = open_tab(mina, room := lobby("boyo", mina, *talkers))
    monkeypatch.setattr(live_room.LiveRoom, "needs_poll", lambda *args: False)
    tab.read()
    reads = counted(monkeypatch, snapshot, "read_chat")
    rereads = counted(monkeypatch, snapshot, "read")
    rebuilds = counted(monkeypatch, room_screen, "screen_for")
    with held_up(database.read):
        for number in range(20):
            chat.say(room, talkers[number % 3], f"Line {number}.")
    tab.wait_for("Line 19.")
    assert all(f"Line {number}." in tab.frames[-1] for number in range(20))
    assert (len(reads) <= 3, rereads, rebuilds) == (True, [], [])


def test_lines_alone_are_read_only_if_nothing_else_has_changed(mina, otto, jo):
    room = table("boyo", mina, otto, jo)
    known = snapshot.read(room.pk)[0]
    chat.say(room, jo, "Hello!")
    assert snapshot.read_chat(known) == snapshot.read(room.pk)[0]
    membership.leave(room, otto)
    assert snapshot.read_chat(known) is None


def test_a_process_hears_only_of_the_rooms_that_it_has_open(open_tab, mina, otto):
    here, elsewhere = lobby("boyo", mina), lobby("boyo", otto)

    def heard():
        return {name for name, channels in get_channel_layer().groups.copy().items() if channels}

    tab = open_tab(mina, here)
    until(lambda: heard() == {broadcast.SITE_GROUP, broadcast.group_of(here.pk)})
    assert broadcast.group_of(elsewhere.pk) not in heard()
    tab.close()
    until(lambda: heard() == {broadcast.SITE_GROUP})


def test_a_closed_room_is_freed_without_the_collector(open_tab, mina, clock):
    tab = open_tab(mina, room := table("boyo", mina, bots=2, timer=30))
    assert tab.click("ready") is None
    running = weakref.ref(hub.rooms[room.pk])
    gc.disable()
    try:
        tab.close()
        until(lambda: clock.advance(0) or running() is None)  # It holds cancelled alarms.
    finally:
        gc.enable()
