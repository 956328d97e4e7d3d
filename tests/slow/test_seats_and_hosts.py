"""Who keeps a seat, and the room, while everyone is away."""

from django.urls import reverse

from games.engine.pace import DAY
from games.notifications.models import Notification
from games.rooms.services import chat, directing, hosting, membership
from games.slow.services import bookmarks
from tests.support.cast import lobby, play
from tests.support.notices import told
from tests.support.pages import act
from tests.support.slow import now, slow_table, tend, wait

LOST = ["You no longer have a seat in your slow game of BOYO."]


def test_a_host_who_is_away_at_the_end_stays_the_host(mina, otto, client_of):
    room = slow_table("boyo", mina, otto)
    act(client_of(mina), room, "end")
    assert act(client_of(otto), room, "rematch", game="boyo").status_code >= 400
    room.refresh_from_db()
    assert (room.host, room.in_play) == (mina, False)


def test_a_new_host_who_is_away_is_told_for_as_long_as_they_host(mina, otto, client_of):
    room, hers, his = lobby("boyo", mina, otto, timer=DAY), client_of(mina), client_of(otto)
    news = ["You are now the host of a slow game of BOYO."]
    hosting.make_host(room, mina, otto)
    assert (told(hers), told(his)) == ([], news)
    membership.leave(room, otto)
    assert (told(hers), told(his)) == (news, [])


def test_a_pause_brings_no_second_reminder(mina, otto, client_of):
    room = slow_table("boyo", mina, otto)
    wait(0.8 * DAY)
    play(room, "pause, resume")
    tend()
    [news] = told(client_of(mina))
    assert news.startswith("It’s your turn")
    assert Notification.objects.filter(kind="slow_reminder").count() == 1


def test_whoever_is_removed_is_told(mina, otto, client_of):
    membership.remove(slow_table("boyo", mina, otto), otto, host=mina)
    assert told(client_of(otto)) == LOST


def test_a_seat_that_is_given_away_brings_its_turn_but_not_its_choices(mina, otto, jo, client_of):
    room = slow_table("boyo", mina, otto)
    membership.enter(room, jo, sit=False)
    play(room, "0 draw, 0 discard, 0 end_turn")
    tend()
    play(room, "1 delegate, 1 stand_in")
    directing.hand_over(room, mina, 1, jo)
    assert (told(client_of(otto)), now(room).delegated) == (LOST, frozenset())
    assert told(client_of(jo))[0].startswith("It’s your turn")


def test_chat_that_was_read_stays_read_in_a_rematch(mina, otto, client_of):
    room = slow_table("boyo", mina, otto)
    line = chat.say(room, otto, "Good luck")
    bookmarks.move(room, bookmarks.player_in(room, mina), 0, line.pk)
    act(client_of(mina), room, "end")
    room.refresh_from_db()
    act(client_of(mina), room, "rematch", game="boyo")
    room.refresh_from_db()
    assert (room.in_play, bookmarks.of(bookmarks.player_in(room, mina)).line) == (True, line.pk)


def test_rejoining_on_your_turn_brings_its_notice_back_and_repeats_nobodys(mina, otto, client_of):
    room = slow_table("boyo", mina, otto)
    for user in (mina, otto):
        membership.leave(room, user)
        membership.enter(room, user, sit=True)
    turn, role = sorted(told(client_of(mina)))  # Otto's leaving gave her the room back.
    assert turn.startswith("It’s your turn")
    assert role.startswith("You are now the host")
    assert Notification.objects.filter(kind="slow_turn").count() == 2


def test_the_notice_of_the_end_opens_that_result_after_a_rematch(mina, otto, client_of):
    room, his = slow_table("boyo", mina, otto), client_of(otto)
    result = room.match.get_absolute_url()
    act(client_of(mina), room, "end")
    room.refresh_from_db()
    act(client_of(mina), room, "rematch", game="boyo")
    opened = reverse("open_notification", args=[otto.notifications.get(kind="slow_end").pk])
    answer = his.get(opened, follow=True)
    assert (answer.request["PATH_INFO"], answer.status_code) == (result, 200)


def test_seeing_the_result_in_the_room_clears_the_notice_of_the_end(mina, otto, client_of):
    room, his = slow_table("boyo", mina, otto), client_of(otto)
    act(client_of(mina), room, "end")
    assert len(told(his)) == 1
    seen = {"match": room.match_id, "entry": now(room).number, "line": 0}
    his.post(reverse("bookmark", args=[room.code]), seen)
    assert told(his) == []
