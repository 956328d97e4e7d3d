"""Stores the scores, places and ratings when a round or a match ends.

Each is called inside the transaction of the entry that causes it. That entry's number is unique,
so each happens exactly once.
"""

from games import clock
from games.engine import feats
from games.engine.outcome import Outcome
from games.engine.table import Table
from games.matches.services import ratings
from games.models import Match, Player, Round, Tally
from games.signals import match_ended


def score_round(match_id: int, table: Table) -> None:
    scores = table.match.scores
    Round.objects.filter(match_id=match_id, index=len(scores) - 1).update(scores=scores[-1])
    people = Player.objects.filter(match_id=match_id).exclude(user=None)
    player_ids = dict(people.values_list("seat", "pk"))
    Tally.objects.bulk_create(
        Tally(player_id=player_ids[seat], feat=feat, tries=tries, successes=successes)
        for seat, feat, tries, successes in feats.own_counts(table)
        if seat in player_ids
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
        player.participation = outcome.participation[player.seat]
    if match.is_rated:
        ratings.rate(match.game_key, players)
    rating = ["rating_before", "rating_after", "mu_change", "precision_change"]
    Player.objects.bulk_update(players, ["total", "place", "participation", *rating])
    match_ended.send(Match, match=match, players=players)
