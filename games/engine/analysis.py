"""Asking a bot or the coach about a recorded match."""

from collections.abc import Mapping
from random import Random
from typing import Any

from games.engine.coach import Assessment
from games.engine.game import AnyGame
from games.engine.history import History, SeenMove
from games.engine.moves import Move, parse_move
from games.engine.record import BadRecord, Record, game_of, steps


def history_of(
    record: Record, games: Mapping[str, AnyGame], seat: int, round_index: int
) -> History[Any, Any]:
    """One seat's history of a round. Raises `BadRecord` for a faulty record or unknown seat."""
    played = []
    for match, step in steps(record, games):
        if len(match.shuffles) == round_index + 1:
            played.append((match, step))
        elif played:
            break
    if not played:
        raise BadRecord(f"This record has no round {round_index + 1}.")
    dealt = played[0][0]
    if not 0 <= seat < dealt.seats:
        raise BadRecord(f'"seat" must be a seat from 0 to {dealt.seats - 1}.')

    views = [dealt.game.view(match.state, seat) for match, _ in played]
    events = [step.witnessed(seat) for _, step in played if step]
    autos = [move.get("auto") is True for move in record.rounds[round_index].moves]
    moves = list(map(SeenMove, views, events, autos))
    return History(dealt.options, seat, round_index, moves, views[-1], dealt.scores)


def advise(
    record: Record, games: Mapping[str, AnyGame], seat: int, level: str, seed: int
) -> Move | None:
    """What a bot of this level would do in this seat, at the end of the record."""
    history = history_of(record, games, seat, len(record.rounds) - 1)
    game = game_of(record, games)
    bot = game.bot(history.opening, history.options, game.levels[level], seed, history.scores)
    for seen in history.moves:
        bot.witness(seen.event)
    return bot.choose(history.closing, Random(f"{seed}:{len(history.moves)}"))


def review_round(
    record: Record, games: Mapping[str, AnyGame], seat: int, round_index: int, seed: int = 0
) -> Assessment:
    """Assess one seat's play in one round. The remarks are in the order of play."""
    history, coach = history_of(record, games, seat, round_index), game_of(record, games).coach
    return Assessment.of(list(coach.review(history, seed)))


def took_part(record: Record, games: Mapping[str, AnyGame], seat: int) -> bool:
    """Whether any of this seat's play was its player's, and not a timer's or a stand-in's."""
    game = game_of(record, games)
    made = (data for each in record.rounds for data in each.moves if data.get("auto") is not True)
    moves = (parse_move(data, game.verbs) for data in made)
    return any(move.seat == seat and game.coach.is_play(move) for move in moves)
