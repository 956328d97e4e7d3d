"""A bot that returns with only its token, and one that no longer can."""

import pytest

from accounts.models import SiteSwitches, User
from games.api.services import invitations, tokens
from games.services.play import log
from tests.support.cast import lobby, table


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
