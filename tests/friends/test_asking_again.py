"""A second invitation, and presses from a page that is out of date."""

from games.friends.services import friendships, invitations, reunions
from games.models import Room
from games.rooms.services import membership, starting
from tests.support.cast import lobby, play_out, table
from tests.support.friends import answers, befriend, friends_press
from tests.support.notices import told

INVITED = ["Mina invites you to play BOYO."]


def play_there(room, host, other):
    invitations.accept(other, room.code)
    room.refresh_from_db()
    starting.start(room, host)
    play_out(room)


def test_inviting_after_a_match_opens_a_new_room(mina, otto, client_of):
    befriend(mina, otto)
    play_there(first := invitations.open_room_for(mina, otto), mina, otto)
    assert invitations.open_room_for(mina, otto) != first
    assert told(client_of(otto)) == INVITED


def test_playing_again_twice_asks_twice(mina, otto, client_of):
    play_out(past := table("boyo", mina, otto, rounds=1))
    past.match.refresh_from_db()
    play_there(first := reunions.play_again(past.match, mina), mina, otto)
    assert reunions.play_again(past.match, mina) != first
    assert told(client_of(otto)) == INVITED


def test_someone_whom_the_door_refuses_is_not_coming(mina, otto, jo, client_of):
    befriend(mina, otto, jo)
    invitations.invite(room := lobby("boyo", mina), mina, otto)
    Room.objects.update(is_locked=True, registered_only=True)
    invitations.accept(otto, room.code)
    assert answers(client_of(mina), room) == {"Otto": "no answer yet"}
    refused = client_of(mina).post(f"/r/{room.code}/invite/", {"user": jo.pk})
    assert (refused.status_code, refused.text) == (409, "This room is for registered players.")


def test_an_old_page_is_told_how_things_stand(mina, otto, client_of):
    friendships.ask(mina, otto)
    friendships.accept(otto, mina)
    for user, other, action in ((mina, otto, "cancel"), (otto, mina, "ignore")):
        assert (
            f"You and {other} are friends now."
            in friends_press(client_of(user), other, action).text
        )
    invitations.invite(room := lobby("boyo", mina), mina, otto)
    invitations.decline(otto, room.code)
    again = client_of(mina).post(f"/r/{room.code}/invite/", {"username": "Otto"})
    assert again.text == "Otto has declined."
    membership.enter(room, otto, sit=True)
    page = client_of(otto).post(f"/r/{room.code}/invite/decline/", follow=True).text
    assert ("You have already joined" in page, "You have declined" in page) == (True, False)
