"""A host attaches a television by its code, and nobody gets round the door with one."""

import pytest

from accounts import moderation
from accounts.signals import guest_signed_in
from games.catalog import GAMES
from games.daily.services import attempts
from games.engine.pace import DAY
from games.models import Room
from games.rooms.services import membership
from games.rooms.views.room import WRONG_CODES
from games.tv.services import attaching
from tests.support.cast import lobby, play_out, table
from tests.support.tv import Television, attached, code_on

pytestmark = pytest.mark.django_db


@pytest.fixture
def attach(client_of):
    def post(user, room, code, **fields):
        return client_of(user).post(f"/r/{room.code}/tv/attach/", {"code": code, **fields})

    return post


def lock(room):
    door = {"is_locked": True, "registered_only": False, "quick_chat_only": False}
    membership.set_door(room, room.host, **door)


def test_the_code_moves_the_television_and_closes_its_empty_room(attach, mina, otto):
    room, television = table("boyo", mina, otto), Television()
    waiting = television.room
    assert "Television 1" in attach(mina, room, f" {waiting.code.lower()} ").text
    waiting.refresh_from_db()
    assert (television.room, waiting.is_closed) == (room, True)
    assert "No television is waiting" in attach(mina, room, waiting.code).text
    assert room.televisions.count() == 1


def test_a_host_who_scans_the_picture_is_offered_their_own_room(attach, mina, client_of):
    room, television = lobby("boyo", mina), Television()
    door = client_of(mina).get(television.room.get_absolute_url())
    assert f"Show my room {room.code} instead" in door.text
    answer = attach(mina, room, television.room.code, at_door=1)
    assert (answer.headers["HX-Redirect"], television.room) == (room.get_absolute_url(), room)


def test_only_the_host_attaches_and_detaches(attach, mina, otto, client_of):
    television = Television()
    room = lobby("boyo", mina, otto)
    assert attach(otto, room, television.room.code).status_code == 409
    assert television.room.is_unclaimed
    attach(mina, room, television.room.code)
    detach = f"/r/{room.code}/tv/{room.televisions.get().pk}/detach/"
    assert (client_of(otto).post(detach).status_code, television.room) == (409, room)
    assert (client_of(mina).post(detach).status_code, television.room) == (200, None)


def test_a_television_that_is_in_use_cannot_be_taken_or_detached_by_another_host(
    attach, mina, otto
):
    television, own = Television(), lobby("boyo", mina)
    membership.enter(theirs := television.room, otto, sit=True)
    assert "No television is waiting" in attach(mina, own, theirs.code).text
    attaching.detach(own, mina, theirs.televisions.get().pk)
    assert television.room == theirs


def test_guesses_count_with_wrong_room_codes(attach, mina):
    room, television = lobby("boyo", mina), Television()
    for _ in range(WRONG_CODES.most - 1):
        WRONG_CODES.spend("127.0.0.1")
    assert 'value="AAAAAA"' in attach(mina, room, "AAAAAA").text
    assert "Too many wrong codes" in attach(mina, room, television.room.code).text
    assert television.room.is_unclaimed


def test_a_room_has_several_televisions_up_to_a_limit(attach, mina):
    room = lobby("boyo", mina)
    first, *others = (attached(room) for _ in range(attaching.MAX_TELEVISIONS))
    assert "Detach one first" in attach(mina, room, Television().room.code).text
    attaching.detach(room, mina, attaching.attached_to(room)[0].pk)
    assert (first.room, {each.room for each in others}) == (None, {room})


def test_a_locked_room_keeps_its_television_and_hides_its_code(mina, otto, client):
    television = attached(room := table("boyo", mina, otto, rounds=1))
    assert f"<strong>{room.code}</strong>" in television.page.text
    lock(room)
    assert f"<strong>{room.code}</strong>" not in television.page.text
    play_out(room)
    assert (television.room, code_on(television.page)) == (room, None)
    assert "data:image/svg" not in television.page.text
    client.post(room.get_absolute_url(), {"nickname": "Ada"})
    assert room.members.count() == 2


@pytest.mark.parametrize("locks_first", [True, False])
def test_someone_who_has_left_cannot_watch_a_locked_room(locks_first, attach, mina, otto):
    television = attached(room := lobby("boyo", mina, otto))
    if locks_first:
        lock(room)
    membership.leave(room, mina)
    if not locks_first:
        assert television.room == room
        lock(room)
    assert television.room is None
    television.press(unasked="on")
    attach(otto, room, television.room.code)
    assert television.room == room


def test_nobody_watches_a_deal_that_others_have_yet_to_play(attach, mina, client_of):
    room, television = attempts.start(mina, GAMES["boyo"]).match.room, Television()
    assert "open-televisions" not in client_of(mina).get(room.get_absolute_url()).text
    Room.objects.filter(pk=room.pk).update(host=mina)
    assert "no television may show them" in attach(mina, room, television.room.code).text
    play_out(room)
    assert "no television may show them" in attach(mina, room, television.room.code).text
    assert television.room.is_unclaimed


@pytest.mark.parametrize("how", ["barred", "blocked", "removed"])
def test_someone_who_is_shut_out_cannot_have_their_browser_attached(
    how, attach, mina, otto, client_of
):
    room = lobby("boyo", mina, otto)
    if how == "blocked":
        membership.leave(room, otto)
        mina.ignores.create(other=otto, blocks=True)
    else:
        membership.remove(room, otto, host=mina, for_good=how == "barred")
    (client := client_of(otto)).post("/accounts/logout/")
    television = Television(client)
    assert "can’t join this room" in attach(mina, room, television.room.code).text
    assert television.room.is_unclaimed


def test_a_ban_takes_the_television_of_whoever_first_hosted_its_room(mina, otto, moderator):
    television = Television()
    for user in (mina, otto):
        membership.enter(television.room, user, sit=True)
    moderation.sanction(moderator, mina, "ban", "Cheating.", None)
    assert television.room is None


def test_a_guest_who_signs_in_still_answers_for_their_television(jo, mina, otto):
    television = attached(room := lobby("boyo", jo, otto))
    guest_signed_in.send(type(jo), guest=jo, user=mina)
    jo.delete()
    membership.leave(room, mina)
    assert television.room == room
    membership.remove(room, mina, host=otto, for_good=True)
    assert television.room is None


@pytest.mark.parametrize(("timer", "is_hand"), [(30, True), (DAY, False)], ids=["live", "slow"])
def test_only_a_live_tables_players_get_a_hand(timer, is_hand, mina, otto, jo, client_of):
    room = table("boyo", mina, otto, timer=timer)
    membership.enter(room, jo, sit=False)

    def has_hand(user):
        return "hand-switch" in client_of(user).get(room.get_absolute_url()).text

    assert not has_hand(otto)
    assert "Otto" in attached(room).page.text
    assert (has_hand(otto), has_hand(jo)) == (is_hand, False)
