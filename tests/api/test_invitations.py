"""A host adds an outside bot."""

import pytest

from accounts import moderation
from accounts.models import SiteSwitches
from config.runtime.server import close_codes
from games.api.services import invitations, online, tokens
from games.api.sockets.invitations import BAD_QUERY, MOST_FOR_ONE_BOT
from games.catalog import GAMES
from games.errors import Refused
from games.models import Match
from games.rooms.services import membership, presence, seats, starting
from tests.support.bots import new_bot, online_bot
from tests.support.cast import lobby, play_out
from tests.support.pages import act
from tests.support.waiting import until


def with_bot(host, bot):
    room = lobby("boyo", host, rounds=1)
    invitations.invite(room, host, bot.pk)
    return room


def test_a_bot_is_offered_while_online_and_told_once_for_each_match(
    open_socket, robo, mina, client_of
):
    room, client = lobby("boyo", mina, taps="first"), client_of(mina)

    def on_offer():
        return client.get(f"/r/{room.code}/bots/online/").text

    assert "Robo" not in on_offer()
    bot = open_socket(robo)
    assert "Robo" in on_offer()
    for _twice in range(2):
        assert act(client, room, f"bots/invite/{robo.pk}").status_code < 400
    assert [seat.name for seat in room.seats.all()] == ["Mina", "Robo"]
    assert "Robo" not in on_offer()
    told = {"type": "invited", "code": room.code, "game": "boyo", "options": room.options}
    assert until(lambda: bot.read("invited")) == [told | {"ladder": False}]
    restarted = open_socket(robo)
    assert until(lambda: restarted.read("invited"))

    starting.start(room, mina)
    play_out(room)
    starting.rematch(room, mina, GAMES["boyo"])
    assert until(lambda: bot.read("invited")[1:]) == [told | {"ladder": False}]


def test_a_bot_is_offline_once_its_socket_closes_or_its_process_dies(open_socket, robo, clock):
    open_socket(robo).close()
    until(lambda: not online.bots().exists())
    presence.report("killed", {(online.INVITATIONS, robo.pk)})
    assert online.bots().exists()
    clock.advance(online.LASTS_SECONDS + 1)
    assert not online.bots().exists()


def test_who_may_not_wait_for_invitations(open_socket, robo, mina):
    for token in ("", "wrong", tokens.issue(mina)):
        assert open_socket(token).wait_until_closed() == close_codes.NOT_ALLOWED
    for query in ("?ladder=chess", "?lader=boyo"):
        turned_away = open_socket(robo, query=query)
        assert turned_away.wait_until_closed() == BAD_QUERY
        assert "?ladder=boyo,boink" in turned_away.read("refused")[0]["error"]
    first, *_others, surplus = (open_socket(robo) for _ in range(MOST_FOR_ONE_BOT + 1))
    assert surplus.wait_until_closed() == close_codes.TOO_MANY_SOCKETS
    assert "only sends" in first.refusal_of(lambda: first.socket.send("{}"))


@pytest.mark.parametrize("cause", ["blocks", "blocked", "barred", "banned", "revoked", "off"])
def test_a_bot_that_may_not_come_is_neither_offered_nor_added(cause, mina, otto, moderator):
    room, bot = lobby("boyo", mina), online_bot("Robo", otto)
    assert invitations.listed(room, mina) == [bot]
    {
        "blocks": lambda: mina.ignores.create(other=otto, blocks=True),
        "blocked": lambda: otto.ignores.create(other=mina, blocks=True),
        "barred": lambda: room.barred.add(otto),
        "banned": lambda: moderation.sanction(moderator, otto, "ban", "Spam.", None),
        "revoked": lambda: tokens.revoke(bot),
        "off": SiteSwitches(pk=1, api=False).save,
    }[cause]()
    assert invitations.listed(room, mina) == []
    with pytest.raises(Refused):
        invitations.invite(room, mina, bot.pk)


def test_a_person_cannot_be_added_as_a_bot(mina, otto):
    with pytest.raises(Refused):
        with_bot(mina, otto)


def test_hosts_cannot_use_a_bot_up(mina, otto, monkeypatch):
    monkeypatch.setattr(invitations, "MOST_ROOMS_OF_ONE_HOST", 1)
    monkeypatch.setattr(invitations, "MOST_ROOMS", 2)
    bot = online_bot("Robo")
    with_bot(mina, bot)
    with pytest.raises(Refused, match="your other rooms"):
        with_bot(mina, bot)
    with_bot(otto, bot)
    with pytest.raises(Refused, match="other tables"):
        with_bot(new_bot("Host"), bot)


def test_a_bot_leaves_idle_rooms_and_old_results_but_no_match(mina, clock, monkeypatch):
    monkeypatch.setattr(invitations, "MOST_FINISHED_ROOMS", 1)
    bot, played = online_bot("Robo"), []
    for _ in range(3):
        clock.advance(60)
        played.append(room := with_bot(mina, bot))
        starting.start(room, mina)
    older, newer, playing = played
    play_out(older)
    play_out(newer)
    waiting = with_bot(mina, bot)

    def kept():
        invitations.release_idle()
        return {place.room for place in bot.memberships.all()}

    assert kept() == {newer, playing, waiting}
    clock.advance(invitations.IDLE_AFTER.total_seconds() + 60)
    assert kept() == {playing}


def test_an_added_bot_keeps_no_room_open(mina):
    room = with_bot(mina, online_bot("Robo"))
    seats.add_bot(room, mina)
    starting.start(room, mina)
    membership.leave(room, mina)
    assert room.is_closed
    assert Match.objects.get().status == Match.Status.ABANDONED
