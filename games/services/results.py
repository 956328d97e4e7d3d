"""What is written down when a round or a match ends.

Both are called inside the transaction of the entry that ends it. That entry's number is unique,
so each happens exactly once.
"""

from collections import Counter

from games import clock
from games.engine.table import Table
from games.models import Match, Player, Round, Tally
from games.services import ratings


def score_round(match_id: int, table: Table) -> None:
    scores = table.match.scores
    Round.objects.filter(match_id=match_id, index=len(scores) - 1).update(scores=scores[-1])
    events = [moment.event for moment in table.moments(None)][::-1]
    attempts = Counter(table.game.hindsight.attempts(events, scores[-1]))
    people = Player.objects.filter(match_id=match_id).exclude(user=None)
    Tally.objects.bulk_create(
        Tally(player_id=pk, feat=feat, tries=tries, successes=attempts[seat, feat, True])
        for pk, seat in people.values_list("pk", "seat")
        for feat in table.game.feats
        if (tries := attempts[seat, feat, True] + attempts[seat, feat, False])
    )


def conclude(match_id: int, table: Table) -> None:
    match = Match.objects.get(pk=match_id)
    match.status = Match.Status.FINISHED if table.decided else Match.Status.ABANDONED
    match.ended_at = clock.as_datetime(table.entry.at)
    match.rounds_played = len(table.match.scores)
    if match.is_rated and not table.decided:
        match.unrated_because = (
            "everyone walked out." if table.match.finished else "it was not finished."
        )
    match.save()
    players = list(match.players.all())
    for player, total, place in zip(players, table.match.totals, table.places, strict=True):
        player.total, player.place = total, place if table.decided else None
    if match.is_rated:
        ratings.rate(match.game_key, players)
    Player.objects.bulk_update(players, ["total", "place", "rating_before", "rating_after"])
