"""Who is shown as online, and which tables are offered."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from games import clock, watches
from games.friends.services import friendships, whereabouts
from games.models import Match, Room
from games.rooms.services import chat, membership, presence
from tests.support.cast import lobby, table
from tests.support.clocks import DAY
from tests.support.friends import be_at, befriend
from tests.support.groups import guests


@pytest.fixture
def seen(jo, mina, client_of):
    """Whether Jo sees her friend Mina online, and what she is offered."""
    befriend(jo, mina)
    client = client_of(jo)

    def look():
        page = client.get("/friends/").text
        offer = re.search(rf'id="table-{mina.pk}"[^>]*href="/r/\w+/"[^>]*>(\w+)<', page)
        assert offer or "/r/" not in page
        return "is-online" in page, offer and offer[1]

    return look


def test_a_friends_table_can_be_joined_and_then_watched(seen, mina, otto, clock):
    assert seen() == (False, None)
    be_at(lobby("boyo", mina), mina)
    assert seen() == (True, "Join")
    clock.advance(presence.AWAY_AFTER + 1)
    assert seen() == (False, None)
    be_at(table("boyo", mina, otto), mina)
    assert seen() == (True, "Watch")


@pytest.mark.parametrize("door", ["is_locked", "registered_only", "barred", "secret", "lesson"])
def test_no_table_is_offered_that_could_not_be_entered(door, seen, mina, otto, jo):
    be_at(room := table("boyo", mina, otto), mina)
    if door == "barred":
        room.barred.add(jo)
    elif door == "secret":
        Match.objects.update(secret_until=clock.as_datetime(clock.now() + DAY))
    else:
        Room.objects.update(**{"kind": "lesson"} if door == "lesson" else {door: True})
    assert seen() == (True, None)


def test_a_strangers_room_is_offered_only_if_it_is_public(seen, mina, otto):
    be_at(lobby("boyo", otto, mina), mina)
    assert seen() == (True, None)
    Room.objects.update(is_public=True)
    assert seen() == (True, "Join")
    Room.objects.update(is_unlisted=True)
    assert seen() == (True, None)


def test_anyone_can_appear_offline(seen, mina, client_of):
    be_at(lobby("boyo", mina, public=True), mina)
    (hers := client_of(mina)).post("/friends/offline/", {"offline": "on"})
    assert seen() == (False, None)
    assert re.search(r'id="offline"[^>]* checked', hers.get("/friends/").text)
    hers.post("/friends/offline/")
    assert seen() == (True, "Join")


def test_another_friends_table_does_not_give_them_away(seen, mina, otto, jo):
    befriend(jo, otto)
    whereabouts.appear_offline(otto, is_offline=True)
    be_at(lobby("boyo", mina, otto), mina, otto)
    assert seen() == (True, None)


def test_someone_silenced_just_looks_offline(seen, mina, jo, silence):
    be_at(lobby("boyo", mina, public=True), mina)
    silence(mina, jo)
    assert seen() == (False, None)


def test_whoever_blocks_a_friend_just_looks_offline_to_them(seen, mina, jo):
    be_at(lobby("boyo", mina, public=True), mina)
    chat.ignore(mina, jo, blocks=False)
    assert seen() == (False, None)


def test_only_friends_are_shown_online(mina, otto, client_of):
    be_at(table("boyo", mina, otto, public=True), mina)
    assert "is-online" not in client_of(otto).get("/friends/").text


def test_a_poll_is_answered_only_when_something_has_changed(mina, otto, client_of):
    befriend(mina, otto)
    [poll] = re.findall(r'hx-get="(/friends/lists/[^"]+)"', client_of(mina).get("/friends/").text)
    assert client_of(mina).get(poll).status_code == 204
    be_at(lobby("boyo", otto), otto)
    assert "At a BOYO table" in client_of(mina).get(poll).text


def test_the_page_takes_as_many_queries_with_more_people(mina, client_of):
    client, counts = client_of(mina), []
    client.get("/friends/")
    for size in (1, 5):
        table("boyo", mina, *guests(size))
        befriend(mina, *(friends := [User.objects.create_user(f"F{size}{n}") for n in range(size)]))
        presence.publish({("queue", each.pk): clock.now() for each in friends})
        with CaptureQueriesContext(connection) as queries:
            client.get("/friends/")
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_the_page_hears_of_each_change_and_of_nothing_hidden(mina, otto, jo, client_of):
    page = client_of(mina).get("/friends/").text
    assert (watches.token("friends") in page, "every 10s" in page) == (True, False)
    stamps = [watches.stamp("friends", mina.pk)]

    def is_news():
        stamps.append(watches.stamp("friends", mina.pk))
        return stamps[-1] != stamps[-2]

    friendships.ask(otto, mina)
    assert is_news()
    friendships.accept(mina, otto)
    assert is_news()
    presence.publish({("queue", otto.pk): clock.now()})
    assert is_news()
    be_at(lobby("boyo", jo, otto), otto)  # A stranger's private room.
    assert not is_news()
    be_at(room := lobby("boyo", otto), otto)
    assert is_news()
    membership.set_door(room, otto, is_locked=True, registered_only=False, quick_chat_only=False)
    assert is_news()
    friendships.ask(mina, jo)
    assert is_news()
    friendships.ignore(jo, mina.pk)
    assert not is_news()
    table("boyo", mina, jo)
    assert is_news()
    whereabouts.appear_offline(otto, is_offline=True)
    assert is_news()
    clock.get_clock().advance(DAY)
    assert not is_news()
