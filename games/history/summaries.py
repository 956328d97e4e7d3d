"""A past match in one row, for the lists on the home page, in Matches and on a profile."""

from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from config.runtime.hooks import Hook
from games.catalog import GAMES
from games.coach.services import reviews
from games.models import Player
from games.person import Person, told_apart
from games.screens.house_rules import HouseRules

# A few words on some of these matches, by id.
MATCH_LABELS = Hook[Callable[[Collection[int]], dict[int, str]]]("match_labels")


class Summary(NamedTuple):
    play: Player  # Of the person whose list it is.
    table: list[tuple[Person, Player]]  # Best first.
    rules: HouseRules | None  # A match of a game that the site no longer has is still listed.
    label: str
    accuracy: int | None

    @property
    def people(self) -> list[Person]:
        return [person for person, _player in self.table]

    @property
    def minutes(self) -> int | None:
        match = self.play.match
        if match.ended_at is None or self.play.place is None:
            return None  # An abandoned match is closed long after its last move.
        if match.is_slow:
            return None
        return max(1, round((match.ended_at - match.started_at).total_seconds() / 60))

    @property
    def rating_gain(self) -> int | None:
        before, after = self.play.rating_before, self.play.rating_after
        return None if before is None or after is None else after - before


def summaries(plays: Iterable[Player]) -> list[Summary]:
    """`plays` come from `plays.with_tables`."""
    plays = list(plays)
    ids = [play.match_id for play in plays]
    labels = {pk: label for labels_of in MATCH_LABELS for pk, label in labels_of(ids).items()}
    accuracies = reviews.accuracies([play.pk for play in plays])
    return [
        Summary(
            play,
            _table_of(play),
            HouseRules.of(match.game, match.options) if match.game_key in GAMES else None,
            labels.get(match.pk, ""),
            accuracies.get(play.pk),
        )
        for play in plays
        for match in [play.match]
    ]


def _table_of(play: Player) -> list[tuple[Person, Player]]:
    players = play.match.players.all()
    table = zip(told_apart(map(Person.playing, players)), players, strict=True)
    return sorted(table, key=lambda each: each[1].place or 0)
