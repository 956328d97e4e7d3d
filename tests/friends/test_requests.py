"""Asking to be friends, and the lists of /friends/."""

import pytest

from accounts import moderation
from accounts.guests import create_guest
from accounts.models import User
from games.errors import Refused
from games.friends.models import FriendRequest, Friendship
from games.friends.services import friendships
from games.rooms.services import chat
from tests.support.cast import lobby, play_out, table
from tests.support.clocks import DAY
from tests.support.friends import befriend, friends_press, lists
from tests.support.groups import guests

HTMX = {"HX-Request": "true"}


def test_a_request_is_accepted_and_both_are_told(mina, otto, client_of, told):
    hers, his = client_of(mina), client_of(otto)
    assert "You have asked Otto" in friends_press(hers, otto, "ask").text
    assert (lists(hers), lists(his)) == ({"asked": ["Otto"]}, {"askers": ["Mina"]})
    assert told(otto) == ["Mina would like to be friends."]
    for _twice in range(2):
        assert "are friends now" in friends_press(his, mina, "accept").text
    assert (lists(hers), lists(his)) == ({"friends": ["Otto"]}, {"friends": ["Mina"]})
    assert (told(mina), told(otto)) == (["You and Otto are friends now."], [])


def test_requests_that_cross_make_friends(mina, otto):
    friendships.ask(mina, otto)
    friendships.ask(otto, mina)
    assert (Friendship.objects.count(), FriendRequest.objects.count()) == (2, 0)


def test_an_ignored_request_looks_open_and_never_comes_back(mina, otto, client_of, told):
    hers, his = client_of(mina), client_of(otto)
    friends_press(hers, otto, "ask")
    friends_press(his, mina, "ignore")
    assert lists(hers) == {"asked": ["Otto"]}
    for action in ("ask", "cancel", "ask"):
        friends_press(hers, otto, action)
        assert (lists(his), told(otto)) == ({}, [])
    assert lists(hers) == {"asked": ["Otto"]}
    assert "are friends now" in friends_press(his, mina, "ask").text


def test_cancelling_and_asking_again_tells_nobody_twice(mina, otto, client_of, told):
    friendships.ask(mina, otto)
    friendships.cancel(mina, otto.pk)
    assert "no longer open" in friends_press(client_of(otto), mina, "accept").text
    friendships.ask(mina, otto)
    assert (lists(client_of(otto)), len(told.given)) == ({"askers": ["Mina"]}, 1)


def test_nobody_accepts_a_request_that_was_never_sent(mina, otto, client_of):
    friends_press(client_of(mina), otto, "accept")
    assert not Friendship.objects.exists()


def test_unfriending_ends_it_for_both(mina, otto, client_of, told):
    befriend(mina, otto)
    friends_press(client_of(otto), mina, "remove")
    assert (lists(client_of(mina)), lists(client_of(otto)), told(mina)) == ({}, {}, [])


def test_people_played_lately_are_listed_with_guests_but_no_bots(
    mina, otto, jo, robo, client_of, clock
):
    play_out(table("boyo", mina, otto, robo, bots=1, rounds=1))
    clock.advance(2 * DAY)
    table("boyo", mina, jo)
    assert lists(client_of(mina)) == {"recent": ["Jo", "Otto"]}
    clock.advance(29 * DAY)
    assert lists(client_of(mina)) == {"recent": ["Jo"]}
    befriend(mina, jo)
    assert lists(client_of(mina)) == {"friends": ["Jo"]}


def test_a_guest_can_be_asked_only_by_someone_who_has_met_them(mina, jo, client_of):
    hers = client_of(mina)
    for action in ("ask", "accept", "invite"):
        refused = hers.post(f"/friends/{jo.pk}/{action}/", follow=True).text
        assert ("no longer here" in refused, "Jo<" in refused) == (True, False)
    room = lobby("boyo", mina, jo)
    sheet = f"{room.get_absolute_url()}people/{jo.pk}/"
    assert f'hx-post="/friends/{jo.pk}/ask/"' in hers.get(sheet).text
    assert hers.post(f"/friends/{jo.pk}/ask/", headers=HTMX).text.startswith("You have asked Jo")
    assert "You have asked Jo" in hers.get(sheet).text


@pytest.mark.parametrize(
    ("typed", "says"),
    [("Nobody<", "Nobody has an account"), ("Mina", "This is you"), ("Robo", "is a bot")],
)
def test_a_wrong_name_is_explained_and_kept(typed, says, mina, robo, client_of):
    page = client_of(mina).post("/friends/", {"username": typed}).text
    assert says in page
    assert f'value="{typed.replace("<", "&lt;")}"' in page
    assert not FriendRequest.objects.exists()


def test_a_name_is_found_in_any_case(mina, otto, client_of):
    (hers := client_of(mina)).post("/friends/", {"username": " otto "})
    assert lists(hers) == {"asked": ["Otto"]}


def test_a_profile_offers_the_next_step(mina, otto, robo, client, client_of):
    def offered(viewer, name):
        page = viewer.get(f"/players/{name}/").text
        labels = (
            "Ask to be friends",
            "Cancel request",
            "Accept friend",
            "Invite to",
            "Remove friend",
        )
        return [label for label in labels if label in page]

    hers = client_of(mina)
    assert offered(client, "Otto") == offered(hers, "Mina") == offered(hers, "Robo") == []
    assert offered(hers, "Otto") == ["Ask to be friends"]
    asked = hers.post(f"/friends/{otto.pk}/ask/", {"next": "/players/Otto/"})
    assert (asked.url, offered(hers, "Otto")) == ("/players/Otto/", ["Cancel request"])
    assert offered(client_of(otto), "Mina") == ["Accept friend"]
    friendships.accept(otto, mina)
    assert offered(hers, "Otto") == ["Invite to", "Remove friend"]


@pytest.mark.parametrize("elsewhere", ["//example.org/", "https://example.org/", "home"])
def test_a_press_leads_back_only_to_this_site(elsewhere, mina, otto, client_of):
    assert client_of(mina).post(f"/friends/{otto.pk}/ask/", {"next": elsewhere}).url == "/friends/"


def test_a_silenced_request_looks_sent_and_reaches_nobody(mina, otto, client_of, told, silence):
    silence(mina, otto)
    assert "You have asked Otto" in friends_press(hers := client_of(mina), otto, "ask").text
    assert (lists(hers), lists(client_of(otto)), told.given) == ({"asked": ["Otto"]}, {}, [])


def test_a_request_is_taken_back_by_a_later_block(mina, otto, client_of, told, silence):
    friendships.ask(mina, otto)
    silence(mina, otto)
    assert (lists(client_of(otto)), told(otto)) == ({}, [None])


def test_a_new_nickname_gets_nobody_round_a_block(mina, jo, client_of, told):
    chat.ignore(mina, jo, blocks=True)
    (again := create_guest("Joanna")).formerly.add(jo)
    friendships.ask(again, mina)
    assert (lists(client_of(mina)), told.given) == ({}, [])


def test_a_block_empties_only_the_lists_of_whoever_made_it(mina, otto, jo, client_of):
    table("boyo", mina, otto, jo)
    befriend(mina, otto)
    for other in (otto, jo):
        chat.ignore(mina, other, blocks=True)
    assert lists(client_of(mina)) == {}
    assert lists(client_of(otto)) == {"friends": ["Mina"], "recent": ["Jo"]}
    assert "You have muted or blocked Jo" in friends_press(client_of(mina), jo, "ask").text


def test_someone_banned_is_in_no_list(mina, otto, jo, moderator, client_of):
    table("boyo", mina, otto, jo)
    befriend(mina, otto)
    friendships.ask(jo, mina)
    for each in (otto, jo):
        moderation.sanction(moderator, each, "ban", "Enough.", None)
    assert lists(client_of(mina)) == {}


def test_the_limit_on_friends_holds_for_either_side(mina, otto, jo, monkeypatch):
    monkeypatch.setattr(friendships, "MAX_FRIENDS", 1)
    friendships.ask(mina, jo)
    friendships.ask(pia := User.objects.create_user("Pia"), mina)
    befriend(mina, otto)
    with pytest.raises(Refused, match="Mina has no room"):
        friendships.accept(jo, mina)
    with pytest.raises(Refused, match="as many friends"):
        friendships.accept(mina, pia)
    with pytest.raises(Refused, match="as many friends"):
        friendships.ask(otto, pia)


def test_the_limit_on_open_requests_counts_ignored_ones_alike(mina, otto, jo, monkeypatch):
    monkeypatch.setattr(friendships, "MAX_OPEN_REQUESTS", 1)
    friendships.ask(mina, otto)
    friendships.ignore(otto, mina.pk)
    with pytest.raises(Refused, match="as many requests"):
        friendships.ask(mina, jo)
    friendships.cancel(mina, otto.pk)
    friendships.ask(mina, jo)


def test_requests_have_a_rate(mina):
    *allowed, last = guests(friendships.REQUESTS.most + 1)
    for each in allowed:
        friendships.ask(mina, each)
    with pytest.raises(Refused, match="Try again in an hour"):
        friendships.ask(mina, last)


def test_a_visitor_is_told_what_the_page_is_for(db, client):
    assert "People you play appear here" in client.get("/friends/").text
    assert client.post("/friends/", {"username": "Mina"}).status_code == 200
