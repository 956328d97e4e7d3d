"""Counting matches toward a season, and its standings."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from django.db.models import Count, Prefetch, Q, QuerySet, Sum
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from config.runtime.hooks import Hook
from games.clubs import points
from games.clubs.models import Club, Member, Result, Role, Score, Season
from games.clubs.models.bases import Gathering
from games.clubs.services.changes import acting
from games.errors import Refused
from games.models import Match, Player
from games.person import Person, told_apart

MAX_SEASONS = 200

# What some of these matches were played in, by id.
MATCH_EVENTS = Hook[Callable[[Collection[int]], dict[int, Gathering]]]("match_events")

Roster = Mapping[int, tuple[Member, Person]]


class SeasonStanding(NamedTuple):
    rank: int
    member: Member
    person: Person
    exact_points: Fraction
    wins: int
    matches: int

    @property
    def points(self) -> int:
        return round(self.exact_points)

    @property
    def average(self) -> int:
        return round(self.exact_points / self.matches)


class Seated(NamedTuple):
    person: Person
    player: Player
    points: int | None  # None for a bot, or if the match gave no points.


def awards(players: Iterable[Player]) -> dict[int, points.Award]:
    people = [each for each in players if not (each.bot or each.is_outside_bot)]
    absent = {each.seat for each in people if each.was_absent}
    return points.award({each.seat: each.place or 0 for each in people}, absent)


def count(club: Club, match: Match, players: Sequence[Player]) -> None:
    """Score a match that has just ended. It takes no lock, as the table's last move is waiting."""
    result = club.seasons.latest().results.create(match=match)
    given = awards(players)
    Score.objects.bulk_create(
        Score(
            result=result,
            member=club.members.get_or_create(user_id=pk, defaults={"role": Role.VISITOR})[0],
            player=player,
            **given[player.seat]._asdict(),
        )
        for player in players
        if player.seat in given and (pk := player.user_id)
    )


def standings(season: Season, roster: Roster) -> list[SeasonStanding]:
    """Rank the members by points, and then by wins. Those who are level on both share a rank."""
    scores = Score.objects.filter(
        result__season=season, result__is_struck=False, result__match__status=Match.Status.FINISHED
    )
    by_size_of_table = scores.values_list("member", "rivals").annotate(
        Sum("half_wins"), wins=Count("pk", filter=Q(is_win=True)), matches=Count("pk")
    )
    totals, wins, matches = defaultdict[int, Fraction](Fraction), Counter[int](), Counter[int]()
    for pk, rivals, half_wins, won, played in by_size_of_table:
        totals[pk] += points.points_for(half_wins, rivals)
        wins[pk] += won
        matches[pk] += played
    # Someone's first match may have ended since the roster was read.
    order = sorted(totals.keys() & roster.keys(), key=lambda pk: (-totals[pk], -wins[pk], pk))
    ranks: dict[tuple[Fraction, int], int] = {}
    return [
        SeasonStanding(
            ranks.setdefault((totals[pk], wins[pk]), n),
            *roster[pk],
            totals[pk],
            wins[pk],
            matches[pk],
        )
        for n, pk in enumerate(order, start=1)
    ]


def results(season: Season) -> QuerySet[Result]:
    """Return the season's results, newest first, with their players and scores."""
    players = Prefetch("match__players", Player.objects.select_related("user__owner"))
    return season.results.select_related("match").prefetch_related("scores", players)


def listed(
    shown: Iterable[Result], roster: Roster
) -> list[tuple[Result, list[Seated], Gathering | None]]:
    shown = list(shown)
    ids = [each.match_id for each in shown]
    events = {pk: event for events_of in MATCH_EVENTS for pk, event in events_of(ids).items()}
    return [(each, _seated(each, roster), events.get(each.match_id)) for each in shown]


def _seated(result: Result, roster: Roster) -> list[Seated]:
    """List a match's players by place, under the names that the standings use."""
    players = result.match.players.all()
    scores = {each.player_id: each for each in result.scores.all() if each.member_id in roster}
    rows = [
        Seated(roster[score.member_id][1], player, score.points)
        if (score := scores.get(player.pk))
        else Seated(person, player, None)
        for player, person in zip(players, told_apart(map(Person.playing, players)), strict=True)
    ]
    return sorted(rows, key=lambda row: row.player.place or 0)


def may_review(match: Match, user: User) -> bool:
    own = user.club_roles.current().filter(club__closed_by_staff=False)
    return own.filter(club__seasons__results__match=match).exists()


def strike(organiser: Member, result_id: int, *, struck: bool) -> None:
    with acting(organiser, Role.ORGANISER) as club:
        if not Result.objects.filter(pk=result_id, season__club=club).update(is_struck=struck):
            raise Refused(_("That match is not one of this club’s."))


def start_next(organiser: Member, after: int, name: str) -> Season:
    """Start a season. `after` is the one that their page showed, so two presses start only one."""
    with acting(organiser, Role.ORGANISER) as club:
        if club.seasons.latest().number != after:
            raise Refused(_("A new season has already begun."))
        if after >= MAX_SEASONS:
            words = ngettext(
                "A club can have %(count)d season.", "A club can have %(count)d seasons.", after
            )
            raise Refused(words % {"count": MAX_SEASONS})
        return club.seasons.create(number=after + 1, name=name)
