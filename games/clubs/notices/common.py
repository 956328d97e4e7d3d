"""Who hears from a club, and what the sentences of clubs and tournaments share."""

from django.db.models import QuerySet

from accounts.models import User
from games.clubs.models import Club, Member
from games.person import Person


def isolated(typed: str) -> str:
    """Make typed text fit for a sentence, even if it runs right to left."""
    return Person(typed).in_sentence


def member_ids(club: Club) -> set[int]:
    return {pk for pk in club.members.current().values_list("user", flat=True) if pk}


def open_clubs_of(user: User) -> QuerySet[Club]:
    own = Member.objects.current().filter(user=user)
    return Club.objects.filter(pk__in=own.values("club"), is_closed=False)


def is_in_a_club(user: User) -> bool:
    return open_clubs_of(user).exists()
