"""Who may have a socket, and how much they may say on it."""

import threading

import pytest
from asgiref.sync import SyncToAsync
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone
from websockets.exceptions import InvalidStatus

from accounts.models import User
from config.runtime.server import close_codes, throttle
from games import broadcast
from games.live.admission import MAX_SOCKETS_PER_USER
from games.rooms.services import membership
from tests.support.cast import lobby, session_of, table


def test_only_members_get_a_socket(open_tab, mina, otto):
    room = lobby("boyo", mina)
    for user in (None, otto):
        tab = open_tab(user, room)
        assert (tab.close_code, tab.frames) == (close_codes.NOT_ALLOWED, [])


@pytest.mark.parametrize("origin", ["http://127.0.0.1:1", "http://example.org", "null"])
def test_a_socket_from_another_origin_is_refused(origin, open_tab, mina):
    with pytest.raises(InvalidStatus, match="403"):
        open_tab(mina, lobby("boyo", mina), origin=origin)


@pytest.mark.parametrize("news_arrives", [True, False])
def test_signing_out_closes_that_browsers_tabs_only(news_arrives, open_tab, mina, monkeypatch):
    room, session = lobby("boyo", mina), session_of(mina)
    tabs = [open_tab(mina, room, session=session) for _ in range(2)]
    elsewhere = open_tab(mina, room)
    if not news_arrives:
        monkeypatch.setattr(broadcast, "send_on_commit", lambda *args, **about: None)
    client = Client()
    client.cookies["sessionid"] = session
    client.post("/accounts/logout/")
    assert [tab.wait_until_closed() for tab in tabs] == [close_codes.TRY_AGAIN] * 2
    assert open_tab(mina, room, session=session).close_code == close_codes.NOT_ALLOWED
    elsewhere.read()
    assert elsewhere.close_code is None


@pytest.mark.parametrize("change", [{"password": "another"}, {"is_active": False}])
def test_a_session_that_django_would_refuse_gets_no_socket(change, open_tab, mina):
    room, session = lobby("boyo", mina), session_of(mina)
    User.objects.filter(pk=mina.pk).update(**change)
    assert open_tab(mina, room, session=session).close_code == close_codes.NOT_ALLOWED


def test_an_expired_session_gets_no_socket(open_tab, mina):
    room, session = lobby("boyo", mina), session_of(mina)
    Session.objects.update(expire_date=timezone.now())
    assert open_tab(mina, room, session=session).close_code == close_codes.NOT_ALLOWED


def test_someone_removed_loses_their_socket(open_tab, mina, otto):
    room = lobby("boyo", mina, otto)
    tab = open_tab(otto, room)
    membership.remove(room, otto, host=mina)
    assert tab.wait_until_closed() == close_codes.NOT_ALLOWED


def test_sockets_are_limited_for_each_user(open_tab, mina, otto):
    room = lobby("boyo", mina, otto)
    tabs = [open_tab(mina, room) for _ in range(MAX_SOCKETS_PER_USER + 1)]
    assert [tab.close_code for tab in tabs[-2:]] == [None, close_codes.TOO_MANY_SOCKETS]
    assert open_tab(otto, room).close_code is None


def test_a_flood_is_told_off_and_then_closed_while_others_play_on(
    open_tab, mina, otto, monkeypatch
):
    room = table("boyo", mina, otto)
    noisy, quiet = open_tab(otto, room), open_tab(mina, room)
    monkeypatch.setattr(throttle, "PER_SECOND", 0)
    for _ in range(throttle.BURST + throttle.PATIENCE):
        noisy.socket.send("ping")
    assert noisy.wait_until_closed() == close_codes.TOO_MANY_MESSAGES
    assert any("Too many presses" in frame for frame in noisy.frames)
    assert quiet.click("ready") is None


def test_long_messages_are_refused_and_huge_ones_end_the_socket(open_tab, mina):
    tab = open_tab(mina, lobby("boyo", mina))
    assert "too long" in tab.send("x" * 2000)
    tab.send("x" * 100_000)
    assert tab.close_code == close_codes.MESSAGE_TOO_LONG


def test_a_slow_query_elsewhere_does_not_stall_a_table(open_tab, mina, otto):
    tab, release = open_tab(mina, table("boyo", mina, otto)), threading.Event()
    SyncToAsync.single_thread_executor.submit(release.wait)
    try:
        assert tab.click("ready") is None
    finally:
        release.set()
