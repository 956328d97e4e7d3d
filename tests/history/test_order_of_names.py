"""Émile comes before Zoe."""

from accounts.models import User
from games.api.services import invitations
from games.history.services import statistics
from tests.support import cast
from tests.support.bots import new_bot
from tests.support.groups import club_of

NAMES = ["Zoe", "Émile"]


def test_the_list_of_clubs(mina, client_of):
    for name in NAMES:
        club_of(mina, name=name)
    clubs = client_of(mina).get("/clubs/").context["clubs"]
    assert [each.role.club.name for each in clubs] == ["Émile", "Zoe"]


def test_rivals_who_were_met_as_often(mina):
    cast.play_out(cast.table("boyo", mina, *map(User.objects.create_user, NAMES), rounds=1))
    assert [row.user.name for row in statistics.head_to_head(mina)] == ["Émile", "Zoe"]


def test_bots_to_invite(mina, monkeypatch):
    for name in NAMES:
        new_bot(name, mina)
    monkeypatch.setattr(invitations, "offered", lambda room, host: mina.bots.all())
    assert [bot.name for bot in invitations.listed(None, mina)] == ["Émile", "Zoe"]
