"""The queue, as its pages use it."""

import re

import pytest
from django.test import Client

from accounts import moderation
from accounts.guests import create_guest
from accounts.models import SiteSwitches, User
from games import capacity
from games.matches.services import log
from games.matchmaking.models import Call, Ticket
from games.matchmaking.services import crowd, tickets
from games.models import Room, kinds
from games.rooms.services import membership, presence
from tests.support.cast import lobby, play_out, table
from tests.support.groups import guests, started
from tests.support.pages import sign_in
from tests.support.waiting import until


class Seeker:
    def __init__(self, client):
        self.client = client

    def join(self, game=None, **data):
        return self.client.post("/find/", data | ({"game": game} if game else {}))

    def poll(self, **data):
        return self.client.post("/find/poll/", data)

    @property
    def call(self):
        """The address of the button that confirms, if their page shows one."""
        return next(iter(re.findall(r"/find/accept/\d+/", self.poll().text)), None)

    def accept(self):
        return self.client.post(self.call)

    def leave(self):
        return self.client.post("/find/leave/")

    @property
    def table(self):
        return self.poll().headers.get("HX-Redirect")


@pytest.fixture
def queued(db, client_of):
    def join(who, game=None):
        seeker = Seeker(client_of(create_guest(who) if isinstance(who, str) else who))
        assert seeker.join(game).status_code == 302
        return seeker

    return join


@pytest.fixture
def wait(clock):
    def with_pages_open(seconds, *seekers):
        while seconds:
            clock.advance(step := min(5, seconds))
            seconds -= step
            for each in seekers:
                each.poll()
            tickets.move_on()

    return with_pages_open


def seated():
    match = Room.objects.get().match
    return match.game_key, [player.name for player in match.players.all()]


def waiting():
    return [each.user.name for each in Ticket.objects.filter(room=None).order_by("pk")]


def test_four_are_called_at_once_and_play_when_all_have_confirmed(queued):
    four = [queued(name, "boink") for name in ("Ann", "Bob", "Cat")]
    assert not any(each.call for each in four)
    four.append(queued("Dan"))
    fifth = queued("Eve")
    for each in four:
        assert not Room.objects.exists()
        each.accept()
    assert seated() == ("boink", ["Ann", "Bob", "Cat", "Dan"])
    room = Room.objects.get()
    assert {each.table for each in four} == {room.get_absolute_url()}
    assert (room.host.name, room.timer, room.is_public) == ("Ann", 30, False)
    assert 'id="queue"' not in four[0].client.get(room.get_absolute_url()).text
    assert (fifth.call, waiting()) == (None, ["Eve"])


@pytest.mark.parametrize(
    ("wishes", "dealt"),
    [
        ((None, None), ("boyo", ["Ann", "Bob"])),
        (("boink", None), ("boink", ["Ann", "Bob", "Pixel"])),
        (("boyo", "boyo"), ("boyo", ["Ann", "Bob"])),
    ],
)
def test_two_are_called_after_twenty_seconds_with_only_the_bots_needed(wishes, dealt, queued, wait):
    two = [queued(name, game) for name, game in zip(("Ann", "Bob"), wishes, strict=True)]
    wait(19, *two)
    assert not any(each.call for each in two)
    wait(1, *two)
    for each in two:
        each.accept()
    assert seated() == dealt


def test_the_game_with_the_most_takers_is_called(queued, wait):
    people = [queued("Ann"), queued("Bob", "boyo"), queued("Cat", "boink"), queued("Dan", "boink")]
    wait(20, *people)
    assert [bool(each.call) for each in people] == [True, False, True, True]


def test_people_who_want_different_games_never_meet(queued, wait):
    two = [queued("Ann", "boyo"), queued("Bob", "boink")]
    wait(40, *two)
    assert (Call.objects.exists(), waiting()) == (False, ["Ann", "Bob"])


def test_those_who_confirm_play_without_one_who_is_silent_or_declines(queued, wait):
    ann, bob, cat, dan = four = [queued(name, "boink") for name in ("Ann", "Bob", "Cat", "Dan")]
    late = cat.call
    bob.accept(), dan.accept(), ann.leave()
    wait(19, *four)
    assert not Room.objects.exists()
    wait(1, *four)
    assert seated() == ("boink", ["Bob", "Dan", "Pixel"])
    assert "You missed the call" in cat.client.post(late, {"call": 1}).text
    assert waiting() == []


def test_one_who_is_left_alone_keeps_their_place_and_is_asked_afresh(queued, wait):
    ann, bob = queued("Ann"), queued("Bob")
    wait(20, ann, bob)
    old = ann.call
    ann.accept(), bob.leave()
    assert (Call.objects.exists(), waiting()) == (False, ["Ann"])
    cat = queued("Cat")
    wait(20, ann, cat)
    cat.accept(), ann.client.post(old)
    assert ann.call not in (None, old)
    assert not Room.objects.exists()


def test_presses_sent_twice_make_one_ticket_and_one_table(queued, wait):
    ann, bob = queued("Ann", "boyo"), queued("Bob", "boink")
    wait(20, ann, bob)
    ann.join("boink")  # It changes her game, and keeps her place.
    button = ann.call
    for each in (ann, ann, bob, bob):
        each.client.post(button)
    assert seated() == ("boink", ["Ann", "Bob", "Pixel"])
    assert ann.leave().headers["HX-Redirect"] == ann.table


def test_a_closed_tab_is_not_called_and_is_soon_forgotten(queued, wait):
    ann, bob = queued("Ann"), queued("Bob")
    wait(13, ann, bob)
    wait(8, ann)
    assert (ann.call, waiting()) == (None, ["Ann", "Bob"])
    wait(8, ann)
    assert (waiting(), crowd.count(None).waiting) == (["Ann"], 1)
    assert "no longer in the queue" in bob.poll().text
    assert 'id="queue"' not in bob.client.get("/").text


@pytest.mark.parametrize("blocker", [0, 1])
def test_a_block_keeps_two_apart_and_holds_up_nobody_else(blocker, mina, otto, queued, wait):
    pair = (mina, otto)
    pair[blocker].ignores.create(other=pair[1 - blocker], blocks=True)
    people = [queued(each) for each in pair]
    wait(25, *people)
    assert not Call.objects.exists()
    people += [queued(name) for name in ("Ann", "Bob", "Cat")]
    assert [bool(each.call) for each in people] == [True, False, True, True, True]


def test_a_mute_keeps_nobody_apart_but_a_block_during_the_call_does(mina, otto, queued, wait):
    mina.ignores.create(other=otto)
    two = [queued(mina), queued(otto)]
    wait(20, *two)
    two[0].accept()
    mina.ignores.update(blocks=True)
    two[1].accept()
    assert (Room.objects.exists(), waiting()) == (False, ["Mina", "Otto"])


def test_a_block_stays_with_the_browser(mina, otto, queued, wait, client_of):
    mina.ignores.create(other=otto, blocks=True)
    sly = Seeker(client_of(otto))
    sly.client.post("/accounts/logout/")
    sly.join(nickname="Sly")
    wait(25, queued(mina), sly)
    assert (Call.objects.exists(), waiting()) == (False, ["Sly", "Mina"])


def test_a_ban_takes_someone_out_of_a_call(mina, otto, moderator, queued, wait):
    one, other = queued(mina), queued(otto)
    wait(20, one, other)
    other.accept()
    button = one.call
    moderation.sanction(moderator, otto, "ban", "Abuse.", None)
    one.client.post(button)
    assert (Room.objects.exists(), waiting()) == (False, ["Mina"])
    assert other.join().status_code == 403


def test_a_guest_keeps_their_place_on_signing_in_and_loses_it_on_signing_out(mina, queued):
    ann, bob = queued("Ann"), queued("Bob")
    sign_in(ann.client, "Mina")
    bob.client.post("/accounts/logout/")
    assert waiting() == ["Mina"]


def test_a_newcomer_needs_a_nickname_and_a_real_game(db):
    you = Seeker(Client())
    assert "Type a nickname" in you.join().text
    page = you.join("chess", nickname="Zoë").text
    assert ("no such game" in page, 'value="Zoë"' in page) == (True, True)
    assert not User.objects.exists()
    you.join(nickname="Zoë")
    assert "Looking for people to play either game" in you.client.get("/find/").text


def test_a_poll_sends_nothing_until_something_changes(queued):
    ann = queued("Ann")
    [stamp] = re.findall(r'name="stamp" value="(\w+)"', ann.client.get("/rules/boyo/").text)
    assert ann.poll(stamp=stamp).status_code == 204
    queued("Bob")
    assert "2 in the queue" in ann.poll(stamp=stamp).text


def test_a_full_site_calls_nobody_until_it_has_room(queued, wait, monkeypatch):
    two = [queued("Ann"), queued("Bob")]
    with monkeypatch.context() as patch:
        patch.setattr(capacity, "is_full", lambda: True)
        wait(25, *two)
        assert "site is full" in two[0].poll(whole=1).text
        assert not Call.objects.exists()
    tickets.move_on()
    assert all(each.call for each in two)


def test_it_closes_with_public_rooms(queued):
    ann = queued("Ann")
    SiteSwitches.objects.create(pk=1, public_rooms=False)
    tickets.move_on()
    assert "no longer in the queue" in ann.poll().text
    assert ann.join().status_code == 403
    assert "Find a game" not in ann.client.get("/").text


def test_joining_is_limited(queued):
    ann = queued("Ann")
    assert [ann.join().status_code for _ in range(20)] == [302] * 19 + [200]


def test_people_in_rooms_and_in_the_queue_are_counted_once_and_bots_not_at_all(
    open_tab, open_socket, mina, otto, robo, queued, client
):
    room = lobby("boyo", mina, otto, robo)
    open_socket(robo, room), open_tab(mina, room), open_tab(otto, room)
    queued(mina), queued("Ann")
    until(lambda: len(capacity.loads()) and capacity.loads()[0].sockets == 3)
    page = " ".join(client.get("/").text.split())
    assert "4 people are online. 2 are waiting." in page


def test_a_page_that_sleeps_after_confirming_is_still_led_to_its_seat(queued, wait, clock):
    ann, bob = queued("Ann"), queued("Bob")
    wait(20, ann, bob)
    ann.accept()
    bob.accept()
    clock.advance(60)
    room = Room.objects.get()
    assert ann.table == room.get_absolute_url()
    play_out(room)
    assert ann.table is None
    tickets.move_on()
    assert not Ticket.objects.exists()


def test_a_slow_match_that_starts_takes_nobody_out_of_the_queue(mina, otto, queued):
    queued(mina)
    table("boyo", otto, mina, timer=86400)
    assert waiting() == ["Mina"]


def test_a_guest_keeps_their_place_though_the_account_was_seated_earlier(mina, queued, wait):
    pair = queued(mina), queued("Bob")
    wait(20, *pair)
    for each in pair:
        each.accept()
    guest = queued("Cat")
    sign_in(guest.client, "Mina")
    assert (guest.table, waiting()) == (None, ["Mina"])


def test_the_offer_of_bots_names_the_house_rules_that_it_would_start(mina, queued):
    lobby("boyo", mina, limit=50)
    page = queued(mina).client.get("/find/").text
    assert 'name="limit" value="50"' in page
    assert "House rules" in page


@pytest.fixture
def matched(mina, otto, queued, wait):
    """Mina, who waited longest, and Otto have both confirmed."""
    pair = queued(mina, "boyo"), queued(otto, "boyo")
    wait(20, *pair)
    for each in pair:
        each.accept()
    return pair


def test_the_queues_page_leads_back_to_the_table_until_it_is_left(matched, mina, clock):
    room, (leaver, stayer) = Room.objects.get(), matched
    clock.advance(60)
    assert leaver.client.get("/find/").url == room.get_absolute_url()
    membership.leave(room, mina)
    assert ("Join the queue" in leaver.client.get("/find/").text, leaver.table) == (True, None)
    play_out(room)
    assert "Join the queue" in stayer.client.get("/find/").text


def test_someone_who_came_hosts_and_a_bot_soon_plays_for_an_absentee(
    open_tab, matched, otto, clock
):
    room = Room.objects.get()
    open_tab(otto, room)
    clock.advance(presence.AWAY_AFTER + 1)
    until(Room.objects.filter(host=otto).exists)
    assert not log.load(room.match).stand_ins
    clock.advance(kinds.ONLINE.no_show_seconds - presence.AWAY_AFTER)
    assert until(lambda: log.load(room.match).stand_ins) == {0}


def test_a_match_with_a_friend_leaves_the_queue_and_every_page_says_so(mina, otto, queued, wait):
    you, ann = queued(mina), queued("Ann")
    room = table("boyo", otto, mina)
    assert "You left the queue" in you.poll().text
    assert "You left the queue" in you.client.get(room.get_absolute_url()).text
    wait(25, you, ann)
    assert (Call.objects.exists(), waiting(), you.table) == (False, ["Ann"], None)
    assert "You left the queue" not in you.client.get("/").text
    you.join()
    assert waiting() == ["Ann", "Mina"]


def test_a_match_with_a_friend_takes_back_an_answer_to_a_call(mina, otto, queued, wait):
    you, ann = queued(mina), queued("Ann")
    wait(20, you, ann)
    button = ann.call
    you.accept()
    room = table("boyo", mina, otto)
    ann.client.post(button)
    assert (list(Room.objects.all()), waiting()) == ([room], ["Ann"])


def test_a_tournaments_table_or_a_seat_taken_back_leaves_the_queue_too(mina, otto, jo, queued):
    room = table("boyo", otto, jo)
    membership.leave(room, jo)
    queued(mina), queued(jo)
    started(otto, [mina, *guests(3)])
    membership.enter(room, jo, sit=True)
    assert waiting() == []


def test_a_match_against_bots_or_a_lobby_keeps_the_place(mina, otto, robo, queued):
    queued(mina)
    table("boyo", mina, robo, bots=1), lobby("boyo", mina, otto)
    assert waiting() == ["Mina"]


def test_nobody_is_told_of_a_crowd_that_is_only_themselves(queued):
    ann = queued("Ann")

    def counts_shown():
        pages = ann.client.get("/").text + ann.client.get("/find/").text
        return [each in pages for each in (" online.", " waiting.", " in the queue<", "<dt>Online")]

    assert not any(counts_shown())
    queued("Bob")
    assert all(counts_shown())
