"""Entering and leaving a tournament."""

from collections.abc import Collection
from contextlib import suppress

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Ignore, User
from games import quotas
from games.errors import Refused
from games.rooms.services import membership
from games.tournaments import notices
from games.tournaments.models import Entrant, Tournament
from games.tournaments.services import tables
from games.tournaments.services.changes import changing, require_not_over

MAX_ENTRANTS = 64


def was_removed(tournament: Tournament, user_ids: Collection[int]) -> bool:
    return tournament.entrants.filter(status=Entrant.Status.REMOVED, user__in=user_ids).exists()


def is_kept_out(tournament: Tournament, user_ids: Collection[int]) -> bool:
    """Say whether any of these users was removed from it, or is blocked by its organiser."""
    blocks = Ignore.objects.filter(user=tournament.organiser_id, other__in=user_ids, blocks=True)
    return was_removed(tournament, user_ids) or blocks.exists()


def why_no_entry(
    tournament: Tournament, user: User | None, former: Collection[int] = ()
) -> str | None:
    """Say why someone can't enter. `user` is `None` for a visitor; `former` is `former_users`."""
    if tournament.is_over:
        return _("This tournament is over.")
    own, entrants = [user.pk] if user else [], tournament.entrants
    if is_kept_out(tournament, [*own, *former]):
        return _("You can’t enter this tournament.")
    if entrants.filter(user__in=own).exists():  # Their place was kept.
        return None
    if not tournament.takes_newcomers:
        return _("The last round has begun, so it is too late to enter.")
    if entrants.exclude(status=Entrant.Status.REMOVED).count() >= MAX_ENTRANTS:
        words = ngettext(
            "This tournament is full: it has %(count)d player.",
            "This tournament is full: it has %(count)d players.",
            MAX_ENTRANTS,
        )
        return words % {"count": MAX_ENTRANTS}
    return None


def enter(tournament: Tournament, user: User, former: Collection[int] = ()) -> None:
    """Enter the user. A latecomer is seated from the next round on."""
    with changing(tournament):
        if reason := why_no_entry(tournament, user, former):
            raise Refused(reason)
        if not tournament.entrants.filter(user=user).exists():
            # Their own seat counts now, so that no round is ever refused.
            matches = tournament.round_count + tournament.has_final
            quotas.count_match(user, seats=1, rounds=matches * int(tournament.options["rounds"]))
        tournament.entrants.update_or_create(user=user, defaults={"status": Entrant.Status.IN})


def leave(tournament: Tournament, user: User) -> None:
    """Withdraw the user. Their points stay, and they may come back."""
    with changing(tournament):
        if tournament.is_over:
            return
        for entrant in tournament.entrants.filter(user=user, status=Entrant.Status.IN):
            if entrant.seats.exists():
                _set_status(entrant, Entrant.Status.LEFT)
            else:
                entrant.delete()
        _unseat(tournament, user)


def remove(tournament: Tournament, entrant_id: int) -> None:
    with changing(tournament):
        require_not_over(tournament)
        entrant = tournament.entrants.filter(pk=entrant_id).first()
        if entrant is None:
            raise Refused(_("That person is no longer here."))
        _set_status(entrant, Entrant.Status.REMOVED)
        _unseat(tournament, entrant.user)


def _set_status(entrant: Entrant, status: Entrant.Status) -> None:
    entrant.status = status
    entrant.save(update_fields=["status"])


def _unseat(tournament: Tournament, user: User | None) -> None:
    if user:
        notices.clear(tournament, [user.pk])
    if user and (room := tables.room_of(tournament, user)):
        with suppress(Refused):  # A moderator has just closed it.
            membership.leave(room, user)
