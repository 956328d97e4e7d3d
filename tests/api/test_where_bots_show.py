"""Outside bots are mentioned only where one is online, or to those who ask."""

from tests.support.bots import new_bot, online_bot
from tests.support.cast import lobby


def offered_to(client, room):
    """Whether the lobby has the button, and whether the leaderboard links to the ladder."""
    offer = client.get(f"/r/{room.code}/bots/offer/")
    assert offer.status_code == 200
    return "Outside bots" in offer.text, "Bot ladder" in client.get("/leaderboard/").text


def test_they_show_to_others_only_while_one_is_online(mina, otto, client_of, client):
    room, host = lobby("boyo", mina), client_of(mina)
    new_bot("Sleepy", otto)
    assert offered_to(host, room) == (False, False)
    online_bot("Robo", otto, [])
    assert offered_to(host, room) == (True, True)
    assert offered_to(client, room) == (False, True)


def test_an_owner_always_finds_them(mina, client_of):
    room, host = lobby("boyo", mina), client_of(mina)
    page = host.get("/accounts/").text
    assert "For programmers" in page
    assert "/accounts/bots/" in page
    new_bot("Sleepy", mina)
    assert offered_to(host, room) == (True, True)
    page = host.get("/accounts/").text
    assert "For programmers" not in page
    assert "/accounts/bots/" in page


def test_an_empty_ladder_says_so_until_a_bot_is_rated(otto, client):
    assert "No bot has played here yet" in client.get("/ladder/").text
    new_bot("Robo", otto).ratings.create(game_key="boink", mu=25.5, matches=1)
    assert "No bot has played here yet" not in client.get("/ladder/").text
