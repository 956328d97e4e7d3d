"""Friends and invitations when a guest signs in or out, and when an account is deleted."""

import json

from games.friends.models import FriendRequest, Friendship, Invitation
from games.friends.services import friendships, invitations, whereabouts
from games.rooms.services import chat, membership
from tests.support.cast import PASSWORD, lobby, table
from tests.support.friends import answers, befriend, lists
from tests.support.groups import guests
from tests.support.pages import sign_in, unzipped


def test_a_guests_friends_and_requests_are_merged(mina, jo, client_of):
    ada, ben, cleo, dev, elif_, finn, gus, hana = guests(8)
    befriend(jo, mina, ada, ben)
    befriend(mina, ben)
    friendships.ask(ada, mina)  # Already the guest's friend.
    friendships.ask(jo, cleo)
    friendships.ask(cleo, mina)  # These two cross.
    for own in (jo, mina):
        friendships.ask(own, dev)
        friendships.ask(elif_, own)
    friendships.ignore(dev, jo.pk)
    friendships.ignore(jo, elif_.pk)
    friendships.ask(finn, jo)
    friendships.ask(jo, gus)
    friendships.ask(hana, jo)
    friendships.ask(mina, hana)
    chat.ignore(jo, hana, blocks=True)
    whereabouts.appear_offline(jo, is_offline=True)

    sign_in(client := client_of(jo), "Mina")
    friends = ["Ada", "Ben", "Cleo"]
    assert lists(client) == {"askers": ["Finn"], "friends": friends, "asked": ["Gus", "Dev"]}
    assert [lists(client_of(each)) for each in (ben, dev)] == [{"friends": ["Mina"]}, {}]
    assert whereabouts.appears_offline(mina)


def test_a_guests_invitations_are_merged(mina, otto, jo, client_of):
    [ada] = guests(1)
    befriend(otto, mina, jo)
    befriend(jo, mina, ada)
    both, one, declined = (lobby("boyo", otto) for _room in range(3))
    for room, recipient in ((both, mina), (both, jo), (one, jo), (declined, jo), (declined, mina)):
        invitations.invite(room, otto, recipient)
    invitations.decline(jo, declined.code)
    invitations.invite(own := lobby("boyo", jo), jo, ada)
    invitations.invite(own, jo, mina)

    sign_in(client := client_of(jo), "Mina")
    assert [each.room for each in invitations.waiting_for(mina)] == [one, both]
    assert answers(client_of(otto), declined) == {"Mina": "declined"}
    assert answers(client, own) == {"Ada": "no answer yet"}
    assert [each.sender for each in invitations.waiting_for(ada)] == [mina]


def test_a_guest_who_signs_out_is_in_no_list(mina, otto, jo, client_of, told):
    table("boyo", mina, otto, jo)
    befriend(mina, jo)
    friendships.ask(jo, otto)
    client_of(jo).post("/accounts/logout/")
    assert lists(client_of(mina)) == {"recent": ["Otto"]}
    assert (lists(client_of(otto)), told(otto)) == ({"recent": ["Mina"]}, [])


def test_a_deleted_account_leaves_nothing(mina, otto, jo, client_of, told):
    befriend(otto, mina)
    friendships.ask(mina, jo)
    membership.enter(room := lobby("boyo", jo), mina, sit=True)
    invitations.invite(room, mina, otto)
    client_of(mina).post("/accounts/delete/", {"password": PASSWORD})
    assert [model.objects.count() for model in (Friendship, FriendRequest, Invitation)] == [0] * 3
    assert told(otto) == told(jo) == []


def test_the_export_tells_no_more_than_the_pages(mina, otto, jo, client_of):
    def exported():
        account = json.loads(unzipped(client_of(mina).get("/my-data.zip"))["account.json"])
        return account["friend_requests_sent"], account["friend_requests_received"]

    friendships.ask(mina, otto)
    before = exported()
    friendships.ignore(otto, mina.pk)
    chat.ignore(mina, jo, blocks=True)
    friendships.ask(jo, mina)
    assert (exported(), before[0][0]["to"]) == (before, "Otto")
