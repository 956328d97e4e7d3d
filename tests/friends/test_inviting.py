"""Invitations from a lobby and a profile, and their answers."""

import re

import pytest

from accounts.models import User
from games.clubs.services import members
from games.errors import Refused
from games.friends.models import Invitation
from games.friends.services import candidates, invitations
from games.models import Room
from games.rooms.services import chat, membership
from tests.support import notices
from tests.support.cast import lobby, table
from tests.support.clocks import DAY
from tests.support.friends import answers, befriend
from tests.support.groups import club_of, guests, row
from tests.support.pages import act, page

CARD = "<bdi>Mina</bdi> invites you to play BOYO"


@pytest.fixture
def room(mina, otto):
    befriend(mina, otto)
    return lobby("boyo", mina)


def offered(client, room, **query):
    html = client.get(f"{room.get_absolute_url()}invite/people/", query).text
    return re.findall(r"<bdi>(.*?)</bdi>", html)


def test_an_invitation_is_seen_everywhere_and_accepted(room, mina, otto, client_of, told):
    hers, his = client_of(mina), client_of(otto)
    for _twice in range(2):
        assert act(hers, room, "invite", username="otto").text == "You have invited Otto."
    assert answers(hers, room) == {"Otto": "no answer yet"}
    assert (told(otto), len(told.given)) == (["Mina invites you to play BOYO."], 1)
    assert CARD in his.get("/").text
    assert "<bdi>Mina</bdi> has invited you" in page(his, room)

    assert act(his, room, "invite/accept").url == room.get_absolute_url()
    assert room.seats.filter(user=otto).exists()
    assert (answers(hers, room), told(otto)) == ({"Otto": "coming"}, [])
    assert CARD not in his.get("/").text
    act(his, room, "invite/decline")  # From a page that was left open.
    assert answers(hers, room) == {"Otto": "coming"}


def test_declining_holds_until_they_come_anyway(room, mina, otto, client_of, told):
    hers, his = client_of(mina), client_of(otto)
    invitations.invite(room, mina, otto)
    act(his, room, "invite/decline")
    invitations.invite(room, mina, otto)
    assert (answers(hers, room), told(otto)) == ({"Otto": "declined"}, [])
    assert CARD not in his.get("/").text
    his.post(room.get_absolute_url())
    assert answers(hers, room) == {"Otto": "coming"}


def test_someone_who_left_can_be_asked_back(room, mina, otto, client_of, told):
    invitations.invite(room, mina, otto)
    membership.enter(room, otto, sit=True)
    with pytest.raises(Refused, match="already here"):
        invitations.invite(room, mina, otto)
    membership.leave(room, otto)
    assert answers(client_of(mina), room) == {}
    invitations.invite(room, mina, otto)
    assert told(otto) == ["Mina invites you to play BOYO."]


def test_friends_opponents_and_clubmates_can_be_invited(room, mina, otto, jo, client_of):
    table("boyo", mina, jo)
    club = club_of(pia := User.objects.create_user("Pia"), mina, otto)
    hers = client_of(mina)
    assert offered(hers, room) == ["Otto", "Jo", "Pia"]
    for each in (otto, jo, pia):
        assert act(hers, room, "invite", user=each.pk).status_code == 200
    members.leave(row(club, mina))
    assert offered(hers, room) == ["Otto", "Jo"]


@pytest.mark.parametrize(
    ("data", "says"),
    [
        ({"username": "Pia"}, "Ask Pia to be friends first"),
        ({"username": "Jo"}, "Nobody has an account"),
        ({"username": "Mina"}, "This is you"),
        ({"username": "Robo"}, "is a bot"),
        ({"username": "x" * 151}, "at most 150"),
        ({"username": "a\0"}, "Null characters"),
        ({"user": "9" * 30}, "less than or equal"),
        ({"user": "Otto"}, "whole number"),
        ({}, "Choose someone"),
    ],
)
def test_a_stranger_or_a_slip_is_refused(data, says, room, mina, jo, robo, client_of):
    User.objects.create_user("Pia")
    refused = act(client_of(mina), room, "invite", **data)
    assert (refused.status_code, says in refused.text) == (409, True)
    assert not Invitation.objects.exists()


def test_a_long_list_is_cut_short_and_can_be_searched(room, mina, client_of, monkeypatch):
    monkeypatch.setattr(candidates, "SHOWN", 2)
    club_of(mina, *guests(4))
    assert offered(hers := client_of(mina), room) == ["Otto", "Ada", "Ben"]
    assert offered(hers, room, search="dE") == ["Dev"]
    assert offered(hers, room, search="guest-") == []


@pytest.mark.parametrize("door", ["is_locked", "registered_only", "barred"])
def test_an_invitation_opens_no_door(door, room, mina, jo, client_of):
    befriend(mina, jo)
    invitations.invite(room, mina, jo)
    if door == "barred":
        room.barred.add(jo)
        assert CARD not in client_of(jo).get("/").text
    else:
        Room.objects.update(**{door: True})
    act(client_of(jo), room, "invite/accept")
    client_of(jo).post(room.get_absolute_url())
    assert not room.members.filter(user=jo).exists()


def test_accepting_lets_in_nobody_who_was_not_invited(room, otto, client_of):
    act(client_of(otto), room, "invite/accept")
    assert room.members.count() == 1


def test_an_invitation_ends_with_its_room(room, mina, otto, client_of, told):
    invitations.invite(room, mina, otto)
    membership.leave(room, mina)
    assert (told(otto), Invitation.objects.count()) == ([], 0)
    late = client_of(otto).post(f"{room.get_absolute_url()}invite/accept/", follow=True)
    assert late.status_code == 410


def test_an_invitation_runs_out_and_can_then_be_sent_again(room, mina, otto, told, clock):
    invitations.invite(room, mina, otto)
    clock.advance(DAY)
    assert (told(otto), invitations.waiting_for(otto)) == ([None], [])
    invitations.invite(room, mina, otto)
    assert (told(otto), len(told.given)) == (["Mina invites you to play BOYO."], 2)


def test_a_silenced_invitation_looks_unanswered(room, mina, otto, client_of, told, silence):
    silence(mina, otto)
    assert offered(hers := client_of(mina), room) == ["Otto"]
    assert act(hers, room, "invite", username="Otto").text == "You have invited Otto."
    assert (answers(hers, room), told.given) == ({"Otto": "no answer yet"}, [])
    his = client_of(otto)
    assert (CARD in his.get("/").text, "has invited you" in page(his, room)) == (False, False)


def test_two_senders_make_one_invitation_and_only_the_host_sees_all(
    room, mina, otto, jo, client_of, told
):
    ada, ben = guests(2)
    befriend(jo, otto, ada)
    befriend(mina, ben)
    membership.enter(room, jo, sit=True)
    for sender, recipient in ((mina, otto), (jo, otto), (jo, ada), (mina, ben)):
        invitations.invite(room, sender, recipient)
    assert told.given.count(("invitation", otto.pk)) == len(invitations.waiting_for(otto)) == 1
    invitations.decline(otto, room.code)
    assert answers(client_of(jo), room) == {"Otto": "declined", "Ada": "no answer yet"}
    assert [*answers(client_of(mina), room)] == ["Otto", "Ada", "Ben"]
    assert answers(client_of(otto), room) == {}


def test_a_blocked_sender_does_not_stop_another(room, mina, otto, jo, told):
    befriend(jo, otto)
    membership.enter(room, jo, sit=True)
    chat.ignore(otto, jo, blocks=True)
    for sender in (jo, mina):
        invitations.invite(room, sender, otto)
    assert told(otto) == ["Mina invites you to play BOYO."]


def test_a_profile_opens_one_room_however_often_it_is_pressed(mina, otto, client_of, told):
    hers, path = client_of(mina), f"/friends/{otto.pk}/invite/"
    assert "Ask Otto to be friends first" in hers.post(path, follow=True).text
    assert not Room.objects.exists()
    table("boink", mina, otto, bots=1)
    [url] = {hers.post(path).url for _press in range(3)}
    room = Room.objects.get(invitations__recipient=otto)
    assert (url, room.host, Room.objects.count()) == (room.get_absolute_url(), mina, 2)
    assert told(otto) == ["Mina invites you to play Boink."]


def test_one_person_is_invited_only_so_often(mina, otto):
    befriend(mina, otto)
    for _time in range(invitations.SENT_TO_ONE.most):
        membership.leave(invitations.open_room_for(mina, otto), mina)
    with pytest.raises(Refused, match="invited Otto many times"):
        invitations.open_room_for(mina, otto)
    assert not Room.objects.filter(is_closed=False).exists()


def test_a_room_and_a_sender_have_limits(room, mina, otto, jo, monkeypatch):
    monkeypatch.setattr(invitations, "MAX_INVITED", 1)
    befriend(mina, jo)
    invitations.invite(room, mina, otto)
    with pytest.raises(Refused, match="as many people"):
        invitations.invite(room, mina, jo)
    while invitations.SENT.spend(mina.pk):
        pass
    with pytest.raises(Refused, match="a lot of invitations"):
        invitations.open_room_for(mina, jo)


def test_a_table_that_was_dealt_takes_no_invitations(room, mina, otto):
    Room.objects.update(kind="tournament")
    with pytest.raises(Refused, match="only for the players"):
        invitations.invite(room, mina, otto)


def test_the_notice_stays_until_every_inviter_is_silenced(room, mina, otto, jo, silence, client_of):
    befriend(jo, otto)
    membership.enter(room, jo, sit=True)
    otto.notifications.all().delete()
    for sender in (jo, mina):
        invitations.invite(room, sender, otto)
    silence(jo, otto)
    assert notices.told(client_of(otto)) == ["Mina invites you to play BOYO."]
    silence(mina, otto)
    assert notices.told(client_of(otto)) == []
