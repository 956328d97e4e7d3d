"""Sockets that talk and don't listen, which no browser would open."""

import socket
from contextlib import suppress

import pytest
from websockets.client import ClientProtocol
from websockets.uri import parse_uri

from config.runtime.server import websocket
from games.live.hub import hub
from games.rooms.services import chat
from tests.support.cast import lobby, session_of
from tests.support.waiting import until


@pytest.fixture
def deaf(site, mina, otto):
    """A room, and a way to send on a socket to it that never reads."""
    room = lobby("boyo", mina, otto)
    address = parse_uri(f"{site.replace('http', 'ws')}/ws/r/{room.code}/")
    protocol = ClientProtocol(address, origin=site)
    request = protocol.connect()
    request.headers["Cookie"] = f"sessionid={session_of(mina)}"
    with socket.socket() as link:
        link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        link.connect((address.host, address.port))
        link.sendall(request.serialize())
        until(lambda: hub.connections)

        def send(opcode, payload, times=1):
            with suppress(OSError):
                link.sendall(
                    (bytes([0x80 | opcode, 0x80 | len(payload), 0, 0, 0, 0]) + payload) * times
                )

        yield room, send


def the_socket(daphne):
    [found] = (
        each
        for each in daphne.connections.copy()
        if isinstance(each, websocket.TableSocket) and each.state == each.STATE_OPEN
    )
    return found


def test_heartbeats_do_not_keep_open_a_socket_that_never_reads(deaf, daphne, monkeypatch):
    _room, send = deaf
    monkeypatch.setattr(websocket, "PROOF_SECONDS", 0)
    monkeypatch.setattr("config.runtime.server.throttle.PER_SECOND", 1000)
    monkeypatch.setattr(the_socket(daphne), "autoPingTimeout", 1)
    until(lambda: send(1, b"ping") or not hub.connections, seconds=7)


def test_a_flood_of_control_frames_ends_the_socket(deaf, open_tab, otto):
    room, send = deaf
    other = open_tab(otto, room)
    send(9, b"", times=2 * websocket.FRAME_SLACK)
    until(lambda: len(hub.connections) == 1, seconds=7)
    other.read()
    assert other.close_code is None


def test_frames_do_not_pile_up_for_a_socket_that_never_reads(deaf, daphne, otto, monkeypatch):
    room, _send = deaf
    monkeypatch.setattr(chat, "MESSAGES", chat.Limit("chat", most=1000, seconds=1))
    monkeypatch.setattr(daphne, "ping_interval", 600)
    the_socket(daphne).transport.socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1024)
    until(lambda: chat.say(room, otto, "x" * 200) and not hub.connections)
