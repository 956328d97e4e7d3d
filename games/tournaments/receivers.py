"""What tournaments do when a match ends, or an account or a club changes."""

from collections.abc import Callable, Sequence
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import F, QuerySet
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.erasure import Aliases
from accounts.models import User
from accounts.signals import (
    bans_carried_over,
    choosing_nickname,
    considering_leaving,
    guest_expired,
    guest_signed_in,
    names_erased,
    user_banned,
    user_changed,
    user_leaving,
)
from games.clubs.models import Club, Member
from games.clubs.services import members, seasons
from games.clubs.signals import club_closed, member_left
from games.models import Match, Player
from games.signals import match_ended, page_shown, rooms_changing
from games.tournaments import notices
from games.tournaments.models import Announcement, Entrant, Table, Tournament
from games.tournaments.services import entrants, rounds
from games.tournaments.services.changes import changing


@receiver(match_ended)
def count_for_club(match: Match, players: Sequence[Player], **kwargs: Any) -> None:
    if match.status == Match.Status.FINISHED:
        for club in Club.objects.filter(tournaments__tables__match=match, is_closed=False):
            seasons.count(club, match, players)


@receiver(match_ended)
def clear_notices_of_round(match: Match, **kwargs: Any) -> None:
    notices.forget_tables(Table.objects.filter(match=match))


@receiver(page_shown)
def clear_notice_on_coming(request: HttpRequest, user: User, **kwargs: Any) -> None:
    if (route := request.resolver_match) and route.url_name == "room":
        own = Table.objects.filter(seats__entrant__user=user)
        notices.forget_tables(own.filter(match__room__code=route.kwargs["code"]), [user.pk])


@receiver(rooms_changing)
def lock_tournaments(users: Sequence[User], **kwargs: Any) -> None:
    entered = Entrant.objects.filter(user__in=users).values("tournament")
    theirs = Tournament.objects.filter(pk__in=entered)
    list(theirs.order_by("pk").select_for_update(no_key=True).values_list("pk"))


@receiver(guest_expired)
def keep_nickname(user: User, **kwargs: Any) -> None:
    user.tournament_entries.update(label=user.name)


@receiver(bans_carried_over)
def keep_removals(user: User, get_placeholder: Callable[[], User], **kwargs: Any) -> None:
    removals = user.tournament_entries.filter(status=Entrant.Status.REMOVED)
    for each in removals.exclude(tournament__status=Tournament.Status.OVER):
        Entrant.objects.create(
            tournament_id=each.tournament_id, user=get_placeholder(), status=each.status
        )


@receiver(member_left)
def leave_with_club(member: Member, **kwargs: Any) -> None:
    if member.user:
        for tournament in member.club.tournaments.exclude(status=Tournament.Status.OVER):
            entrants.leave(tournament, member.user)


@receiver(club_closed)
def end_with_club(club: Club, **kwargs: Any) -> None:
    for tournament in club.tournaments.exclude(status=Tournament.Status.OVER):
        rounds.end(tournament)
        notices.clear(tournament)


@receiver(considering_leaving)
def say_what_is_called_off(user: User, **kwargs: Any) -> list[str]:
    words = _("Your tournament “%(tournament)s” is called off.")
    return [words % {"tournament": each.name} for each in _awaiting_start_by(user)]


@receiver(names_erased)
def erase_nicknames(user: User, aliases: Aliases, **kwargs: Any) -> None:
    """Erase the nicknames of guests who merged into the account but kept a row in the standings."""
    entered = user.tournament_entries.values("tournament")
    beside = Entrant.objects.filter(tournament__in=entered, user=None)
    beside.filter(label__in=aliases.guest_names).update(label="")


def _entered(user: User) -> QuerySet[Tournament]:
    return Tournament.objects.filter(entrants__user=user).order_by("pk")


@receiver(choosing_nickname)
def refuse_name_of_neighbour(user: User, name: str, **kwargs: Any) -> None:
    own = Tournament.objects.filter(entrants__user=user)
    others = Entrant.objects.filter(tournament__in=own).exclude(user=user)
    if User.objects.filter(User.looks_like(name), pk__in=others.values("user")).exists():
        raise ValidationError(_("Someone in one of your tournaments has that name."))


@receiver(guest_signed_in)
def inherit_from_guest(guest: User, user: User, **kwargs: Any) -> None:
    """Move a guest's entries to the account that they signed in to."""
    guest.organised_tournaments.update(organiser=user)
    Announcement.objects.filter(author=guest).update(author=user)
    is_banned = user.sanctions.bans().exists()
    for tournament in _entered(guest):
        with changing(tournament):
            _merge(list(tournament.entrants.filter(user__in=[guest, user])), user)
        is_outsider = tournament.club and not members.role_in(tournament.club, user)
        if is_banned or is_outsider or entrants.is_kept_out(tournament, [user.pk]):
            entrants.leave(tournament, user)


def _merge(entries: list[Entrant], user: User) -> None:
    """Merge two entries into the one that has played more. Nobody gets two seats in a round."""
    kept, *others = sorted(entries, key=lambda each: -each.seats.count())
    if any(each.status == Entrant.Status.REMOVED for each in entries):
        kept.status = Entrant.Status.REMOVED
    elif any(each.is_in for each in entries):
        kept.status = Entrant.Status.IN
    for other in others:
        other.seats.exclude(table__round__in=kept.seats.values("table__round")).update(entrant=kept)
        if other.seats.exists():
            other.user, other.label = None, other.name
            other.status = Entrant.Status.LEFT if other.is_in else other.status
            other.save()
        else:
            other.delete()
    kept.user = user
    kept.save()


@receiver(pre_delete, sender=User)
def leave_tournaments_on_deletion(instance: User, **kwargs: Any) -> None:
    leave_tournaments(user=instance)


@receiver([user_leaving, user_banned])
def leave_tournaments(user: User, **kwargs: Any) -> None:
    """Withdraw the user, and call off their tournaments that nobody else could run."""
    for tournament in _entered(user).exclude(status=Tournament.Status.OVER):
        entrants.leave(tournament, user)
    for tournament in _awaiting_start_by(user):
        rounds.end(tournament)


def _awaiting_start_by(user: User) -> QuerySet[Tournament]:
    """Return the tournaments that have yet to begin, and that only this user could run."""
    return user.organised_tournaments.filter(club=None, status=Tournament.Status.OPEN)


@receiver(user_changed)
def redraw_standings(user: User, **kwargs: Any) -> None:
    for pk in _entered(user).exclude(status=Tournament.Status.OVER).values_list("pk", flat=True):
        Tournament.objects.filter(pk=pk).update(version=F("version") + 1)
