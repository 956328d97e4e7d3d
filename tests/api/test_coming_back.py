"""A bot that returns with only its token, and one that no longer can."""

import pytest

from accounts.models import SiteSwitches, User
from games.api.services import invitations, tokens
from games.matches.services import log
from games.rooms.services import membership
from tests.support.bots import online_bot
from tests.support.cast import lobby, play_out, table


@pytest.fixture
def ask(client):
    def get(bot, path="/api/v1/me/rooms"):
        return client.get(path, headers={"Authorization": f"Bearer {bot.secret}"})

    return get


def test_a_bot_finds_every_room_that_it_opened_joined_or_was_added_to(ask, mina):
    bot = online_bot("Robo")
    opened, joined = lobby("boink", bot), table("boyo", mina, bot)
    play_out(finished := table("boyo", mina, bot, rounds=1))
    invitations.invite(added := lobby("boyo", mina), mina, bot.pk)
    membership.leave(table("boyo", mina, bot), bot)
    lobby("boyo", mina)
    found = ask(bot).json()
    assert [(each["code"], each["status"], each["match"]) for each in found["rooms"]] == [
        (opened.code, "lobby", None),
        (joined.code, "playing", joined.match.slug),
        (finished.code, "over", finished.match.slug),
        (added.code, "lobby", None),
    ]
    assert [each["host"] for each in found["rooms"]] == [True, False, False, False]
    assert all(each["seated"] and not each["ladder"] for each in found["rooms"])
    assert found["next"] is None


def test_leaving_rooms_while_paging_through_them_skips_none(ask, robo, mina):
    rooms = [lobby("boyo", mina, robo) for _ in range(3)]
    first = ask(robo, "/api/v1/me/rooms?limit=2").json()
    membership.leave(rooms[1], robo)
    second = ask(robo, first["next"]).json()
    assert [each["code"] for each in first["rooms"] + second["rooms"]] == [r.code for r in rooms]
    assert second["next"] is None
    for query in ("limit=0", "after=x", f"after={10**30}", "before=1"):
        assert ask(robo, f"/api/v1/me/rooms?{query}").status_code == 400


@pytest.mark.parametrize("by", ["owner", "admin"])
def test_a_bot_whose_token_is_revoked_leaves_its_rooms(by, robo, mina, otto, client_of):
    waiting, playing = lobby("boyo", mina, robo), table("boyo", mina, robo)
    if by == "owner":
        client_of(otto).post(f"/accounts/tokens/{robo.pk}/revoke/")
    else:
        admin = client_of(User.objects.create_superuser("Admin"))
        admin.post(f"/admin/api/token/{robo.token.pk}/delete/", {"post": "yes"})
    assert [seat.name for seat in waiting.seats.all()] == ["Mina"]
    assert log.load(playing.match).stand_ins == {1}


def test_a_new_token_for_a_bot_and_a_persons_revoked_one_cost_no_seat(robo, mina):
    room = lobby("boyo", mina, robo)
    tokens.issue(robo), tokens.issue(mina), tokens.revoke(mina)
    invitations.release_shut_out()
    assert room.seats.count() == 2


def test_bots_leave_lobbies_while_the_api_is_off(robo, mina):
    lobby("boyo", mina, robo)
    playing = table("boyo", mina, robo)
    SiteSwitches(pk=1, api=False).save()
    invitations.release_shut_out()
    assert [seat.room for seat in robo.seats.all()] == [playing]
