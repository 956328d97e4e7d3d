"""Rounds for the bots' tests: written out as text, or played by bots."""

from random import Random

from msgspec.structs import replace

from games.catalog import GAMES
from games.engine.arena import play_round, seat_bots
from games.engine.bots import Traits
from games.engine.game import AnyGame
from games.engine.match import Match
from games.engine.moves import Move
from games.engine.record import Record, RecordedPlayer, RecordedRound
from games.engine.shuffle import Shuffle
from tests.support import notation

BOYO, BOINK = GAMES["boyo"], GAMES["boink"]

# Both seats look at their first two cards.
OPENING = "0 peek 0; 0 peek 1; 0 ready; 1 peek 0; 1 peek 1; 1 ready"


def traits(game: AnyGame, level: str, **changes: float) -> Traits:
    """A level's traits, with a budget small enough for a test."""
    return replace(game.levels[level], **{"playouts": 100, **changes})


def deal(game: AnyGame, seats: int, seed: object, **options: object) -> Match:
    return Match(game, game.clean_options(options), seats, 0).deal(Shuffle(str(seed)))


def moves_of(dealt: Match, contestant: Traits | str) -> list[Move]:
    bots = seat_bots(dealt, [contestant] * dealt.seats, Random(0))
    return [step.event.move for _, step in play_round(dealt, bots, Random(0))]


def play_politely(dealt, contestants, random):
    """The round's events. An illegal move raises, and the table must never have to step in."""
    game, events = dealt.game, []
    for match, step in play_round(dealt, seat_bots(dealt, contestants, random), random):
        assert game.table_rules.objection(step.event.move, reversed(events)) is None
        assert game.table_rules.forced_move(match.state) is None
        events.append(step.event)
    return events


def random_play(match: Match, random: Random):
    """Yields the match and step after each of a round's random legal moves. Calls are rare."""
    while match.in_round:
        seats = [*range(match.seats), None]
        legal = [move for seat in seats for move in match.game.rules.legal_moves(match.state, seat)]
        kinds = sorted({move.do for move in legal})
        [do] = random.choices(kinds, [0.05 if kind == "call" else 1 for kind in kinds])
        match, step = match.play(random.choice([move for move in legal if move.do == do]))
        yield match, step


def record_of(game: AnyGame, seats: int, stack: list[str], moves: list[dict]) -> Record:
    players = [RecordedPlayer(f"Player {seat}") for seat in range(seats)]
    rounds = [RecordedRound(seed="test", stack=stack, moves=moves)]
    return Record(format=1, game=game.key, players=players, rounds=rounds)


def written(game: AnyGame, hands: list[str], rest: str, moves: str) -> Record:
    """From each seat's hand, the cards after them, and moves such as "0 take 2; 0 call auto"."""
    dealt = [code for lap in zip(*map(str.split, hands), strict=True) for code in lap]
    listed = [_recorded(text) for text in moves.split(";") if text.strip()]
    return record_of(game, len(hands), dealt + rest.split(), listed)


def boyo(mine: str, theirs: str, rest: str, moves: str = "") -> Record:
    """Two seats after their opening peeks. `rest` is the first discard, then the deck."""
    return written(BOYO, [mine, theirs], rest, f"{OPENING}; {moves}")


def _recorded(text: str) -> dict:
    return notation.move(text.replace("auto", "")).as_json() | {"auto": "auto" in text}
