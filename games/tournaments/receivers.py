"""What tournaments do when a match ends, or an account or a club changes."""

from collections.abc import Callable, Sequence
from typing import Any

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import (
    guest_expired,
    guest_signed_in,
    keep_bars,
    user_banned,
    user_changed,
    user_leaving,
)
from games.clubs.models import Club, Member
from games.clubs.services import seasons
from games.clubs.signals import club_closed, member_left
from games.models import Match, Player
from games.signals import match_ended, rooms_changing
from games.tournaments.models import Entrant, Tournament
from games.tournaments.services import entrants, people, rounds


@receiver(match_ended)
def count_for_club(match: Match, players: Sequence[Player], **kwargs: Any) -> None:
    if match.status == Match.Status.FINISHED:
        for club in Club.objects.filter(tournaments__tables__match=match, is_closed=False):
            seasons.count(club, match, players)


@receiver(rooms_changing)
def lock_tournaments(users: Sequence[User], **kwargs: Any) -> None:
    entered = Entrant.objects.filter(user__in=users).values("tournament")
    theirs = Tournament.objects.filter(pk__in=entered)
    list(theirs.order_by("pk").select_for_update(no_key=True).values_list("pk"))


@receiver(guest_signed_in)
def inherit_from_guest(guest: User, user: User, **kwargs: Any) -> None:
    people.inherit(guest, user)


@receiver(guest_expired)
def keep_nickname(user: User, **kwargs: Any) -> None:
    user.tournament_entries.update(label=user.name)


@receiver(user_changed)
def redraw_standings(user: User, **kwargs: Any) -> None:
    people.redraw(user)


@receiver([user_leaving, user_banned])
def leave_tournaments(user: User, **kwargs: Any) -> None:
    people.leave_all(user)


@receiver(pre_delete, sender=User)
def leave_tournaments_on_deletion(instance: User, **kwargs: Any) -> None:
    people.leave_all(instance)


@receiver(keep_bars)
def keep_removals(user: User, holder: Callable[[], User], **kwargs: Any) -> None:
    removals = user.tournament_entries.filter(status=Entrant.Status.REMOVED)
    for each in removals.exclude(tournament__status=Tournament.Status.OVER):
        Entrant.objects.create(tournament_id=each.tournament_id, user=holder(), status=each.status)


@receiver(member_left)
def leave_with_club(member: Member, **kwargs: Any) -> None:
    if member.user:
        for tournament in member.club.tournaments.exclude(status=Tournament.Status.OVER):
            entrants.leave(tournament, member.user)


@receiver(club_closed)
def end_with_club(club: Club, **kwargs: Any) -> None:
    for tournament in club.tournaments.exclude(status=Tournament.Status.OVER):
        rounds.end(tournament)
