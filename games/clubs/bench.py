"""A club for `bench --strain club-notice`."""

from collections.abc import Mapping

from django.urls import reverse

from accounts.models import User
from games.clubs.models import Member
from games.clubs.services import clubs


def gather(sessions: Mapping[User, str]) -> dict[str, str]:
    """Gives the address at which the first of them opens a table, and so tells the rest."""
    owner, *others = sessions
    club = clubs.found(owner, "Benchmark Club")
    Member.objects.bulk_create(Member(club=club, user=each) for each in others)
    return {"notice": reverse("open_table", args=[club.slug])}
