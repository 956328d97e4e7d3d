"""The tour's pages for friends and invitations."""

from accounts.guests import create_guest
from accounts.models import User
from games.friends.services import friendships, invitations
from tests.support.cast import lobby, play_out, table
from tests.support.friends import be_at, befriend
from tests.support.groups import club_of, guests


def friends(visit, size, mina, otto, jo):
    you = visit(mina, size=size)
    you.page.goto("/friends/")
    yield "friends-none", you

    ada, ben, cleo, dev, *clubmates = guests(6)
    long, asker = map(User.objects.create_user, ("Bartholomew_the_2nd", "Maximiliana_Augusta"))
    play_out(played := table("boyo", mina, jo, dev, long, bots=1, rounds=1))
    befriend(mina, otto, ada, ben, cleo)
    club_of(mina, *clubmates)
    friendships.ask(asker, mina)
    friendships.ask(mina, dev)
    be_at(theirs := lobby("boink", otto), otto)
    be_at(table("boyo", ada, bots=1), ada)
    be_at(lobby("boyo", create_guest("Stranger"), ben), ben)
    invitations.invite(theirs, otto, mina)
    paths = {
        "friends": "/friends/",
        "friends-profile": "/players/Otto/",
        "friends-profile-asking": "/players/Maximiliana_Augusta/",
        "home-invited": "/",
        "door-invited": theirs.get_absolute_url(),
        "match-play-again": played.match.get_absolute_url(),
    }
    for name, path in paths.items():
        assert you.page.goto(path).ok
        yield name, you

    you.press("Play again")
    you.wait_until_live()
    room = mina.hosted_rooms.get(reunion__match=played.match)
    invitations.accept(jo, room.code)
    invitations.decline(dev, room.code)
    you.enter(room)
    you("#answers .is-declined").wait_for()
    yield "lobby-answers", you
    you("#invite-people").click()
    you("#candidates").wait_for()
    yield "lobby-invite-people", you
