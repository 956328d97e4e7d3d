"""What clubs hold about a person, and what leaving the site does to it."""

from typing import Any

from django.dispatch import receiver
from django.utils.translation import gettext as _

from accounts.erasure import Traces
from accounts.models import User
from accounts.signals import considering_leaving, names_erased
from games.clubs.models import Answer, Member, Score
from games.clubs.services import people


@receiver(considering_leaving)
def say_what_becomes_of_clubs(user: User, **kwargs: Any) -> list[str]:
    notes = []
    if user.club_roles.current().exists():
        notes.append(
            _("You will also leave your clubs, and can’t take your points there up again.")
        )
    for club, heir in people.heirs_of(user):
        if heir:
            words = _("Your club “%(club)s” passes to %(name)s.")
            notes.append(words % {"club": club.name, "name": heir.name})
        else:
            words = _("Your club “%(club)s” closes, as nobody can take it over.")
            notes.append(words % {"club": club.name})
    return notes


@receiver(names_erased)
def erase_nicknames(user: User, traces: Traces, **kwargs: Any) -> None:
    """A guest who had played against the account stayed in the standings on signing in to it."""
    beside = Member.objects.filter(club__in=user.club_roles.values("club"), user=None)
    beside.filter(label__in=traces.guest_names).update(label="")


def own_data(user: User) -> dict[str, object]:
    answers = Answer.objects.filter(member__user=user)
    scores = Score.objects.filter(member__user=user).order_by("pk")
    return {
        "clubs": [
            {"name": each.club.name, "role": each.get_role_display(), "joined": each.joined_at}
            for each in user.club_roles.select_related("club")
        ],
        "club_points": [
            {
                "club": each.member.club.name,
                "season": each.result.season.number,
                "match": each.result.match.slug,
                "points": each.points,
                "is_win": each.is_win,
                "counts": each.result.counts,
            }
            for each in scores.select_related("member__club", "result__season", "result__match")
        ],
        "game_nights": list(answers.values("night__club__name", "day", "is_coming", "is_outdated")),
    }
