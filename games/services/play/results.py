"""What is written down when a round or a match ends.

Each is called inside the transaction of the entry that causes it. That entry's number is unique,
so each happens exactly once.
"""

from collections import Counter

from games import clock
from games.engine.outcome import Outcome
from games.engine.table import Table
from games.models import Match, Player, Round, Tally
from games.services.play import ratings
from games.signals import match_ended


def score_round(match_id: int, table: Table) -> None:
    scores = table.match.scores
    Round.objects.filter(match_id=match_id, index=len(scores) - 1).update(scores=scores[-1])
    events = [moment.event for moment in table.moments(None)][::-1]
    attempts = Counter(table.game.replay.attempts(events, scores[-1]))
    people = Player.objects.filter(match_id=match_id).exclude(user=None)
    Tally.objects.bulk_create(
        Tally(player_id=pk, feat=feat, tries=tries, successes=attempts[seat, feat, True])
        for pk, seat in people.values_list("pk", "seat")
        for feat in table.game.feats
        if (tries := attempts[seat, feat, True] + attempts[seat, feat, False])
    )


def note_lapse(match_id: int, table: Table) -> None:
    if reason := table.stakes.why_lapsed(table.match, table.outcome):
        Match.objects.filter(pk=match_id).update(unrated_because=reason)


def conclude(match_id: int, table: Table, outcome: Outcome) -> None:
    note_lapse(match_id, table)
    match = Match.objects.get(pk=match_id)
    match.status = Match.Status.FINISHED if outcome.places else Match.Status.ABANDONED
    match.ended_at = clock.as_datetime(table.entry.at)
    match.rounds_played = len(table.match.scores)
    match.save()
    players = list(match.players.all())
    for player, total in zip(players, table.match.totals, strict=True):
        player.total, player.place = total, outcome.place(player.seat)
        player.walked_out = player.seat in outcome.walked_out
    if match.is_rated:
        ratings.rate(match.game_key, players)
    rating = ["rating_before", "rating_after", "mu_change", "precision_change"]
    Player.objects.bulk_update(players, ["total", "place", "walked_out", *rating])
    match_ended.send(Match, match=match, players=players)
