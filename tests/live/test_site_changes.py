"""What an admin saves reaches every open room, and holds up no move."""

import asyncio
import threading

from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import SiteSwitches
from games import broadcast
from games.live import site_changes
from games.live.room import LiveRoom
from games.models import BotProfile, Room
from games.rooms.services import chat, snapshot
from tests.support.cast import lobby, table
from tests.support.waiting import until


def apply_to(rooms):
    asyncio.run(site_changes.SiteChanges(lambda: rooms).apply())


def opened(room):
    return LiveRoom(*snapshot.read(room.pk), 0)


def test_a_table_plays_on_while_its_room_is_read_again(open_tab, mina, otto, monkeypatch):
    tab = open_tab(mina, table("boyo", mina, otto))
    tab.wait_for('id="screen"')
    is_reading, may_finish, read = threading.Event(), threading.Event(), snapshot._snapshots

    def slowly(rooms):
        is_reading.set()
        may_finish.wait()
        return read(rooms)

    monkeypatch.setattr(snapshot, "_snapshots", slowly)
    try:
        SiteSwitches(pk=1, banner="Back at nine").save()
        assert is_reading.wait(15)
        assert tab.click("ready") is None
        until(lambda: tab.seen == 2)
    finally:
        may_finish.set()
    tab.wait_for("Back at nine")


def test_the_poll_finds_a_change_whose_news_was_lost(open_tab, mina, monkeypatch):
    tab = open_tab(mina, lobby("boyo", mina))
    tab.wait_for('id="screen"')
    monkeypatch.setattr(broadcast, "send_on_commit", lambda kind: None)
    BotProfile.objects.create(name="Zebedee", game_key="boyo")
    tab.wait_for("Zebedee")


def test_saving_writes_to_no_room(db):
    with CaptureQueriesContext(connection) as queries:
        SiteSwitches(pk=1, name="The Den").save()
        BotProfile.objects.first().save()
    assert [each for each in queries if Room._meta.db_table in each["sql"]] == []


def test_rooms_are_read_a_few_at_a_time_and_only_once(transactional_db, mina, monkeypatch):
    rooms = [opened(lobby("boyo", mina)) for _ in range(3)]
    sizes, read = [], snapshot._snapshots
    monkeypatch.setattr(snapshot, "_snapshots", lambda some: sizes.append(len(some)) or read(some))
    monkeypatch.setattr(site_changes, "ROOMS_AT_ONCE", 2)
    SiteSwitches(pk=1, name="The Den").save()
    apply_to(rooms)
    apply_to(rooms)
    assert (sizes, {room.snapshot.site_name for room in rooms}) == ([2, 1], {"The Den"})


def test_a_room_that_changes_meanwhile_keeps_both_changes(transactional_db, mina):
    live = opened(room := lobby("boyo", mina))
    old = live.snapshot
    SiteSwitches(pk=1, banner="Back at nine").save()
    new = snapshot.without_tables([room.pk])[room.pk]
    chat.say(room, mina, "Hello!")
    live.snapshot = snapshot.read_chat(old)
    asyncio.run(live.take_settings(old, new))
    said = live.snapshot.chat
    assert (said.banner, [line.text for line in said.lines]) == ("Back at nine", ["Hello!"])


def test_a_damaged_room_keeps_the_news_from_no_other(transactional_db, mina, otto):
    damaged, sound = opened(lobby("boyo", mina)), opened(lobby("boyo", otto))
    Room.objects.filter(pk=damaged.snapshot.id).update(game_key="gone")
    SiteSwitches(pk=1, chat=False).save()
    apply_to([damaged, sound])
    assert not sound.snapshot.chat.is_on
