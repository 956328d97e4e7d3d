"""BOYO advice in plain words: a move as a hint, and why one move was better than another."""

from msgspec import Struct

from games.boyo.bots.judgement import Judgement
from games.engine.board import Names
from games.engine.moves import Move

_ADVICE = {
    "peek": "Peek at {spot}",
    "ready": "Press READY",
    "draw": "Draw a card",
    "take": "Take the discard into {spot}",
    "swap": "Swap it into {spot}",
    "discard": "Discard it",
    "peek_own": "Peek at your {spot}",
    "peek_rival": "Peek at {theirs}",
    "blind_swap": "Swap your {spot} with {theirs}",
    "tap": "Tap {spot}",
    "end_turn": "End your turn",
    "call": "Call BOYO",
    "reveal": "Wait for the reveal",
}


class Finding(Struct, frozen=True):
    title: str
    reason: str
    better: Move | None  # `None` when it was better to do nothing.
    cost: float


def spot_name(spot: int | None) -> str:
    return "" if spot is None else f"spot {spot + 1}"


def describe(move: Move, names: Names) -> str:
    theirs = "" if move.rival is None else f"{names.whose(move.rival)} {spot_name(move.rival_spot)}"
    return _ADVICE[move.do].format(spot=spot_name(move.spot), theirs=theirs)


def explain(played: Move, better: Move, judgement: Judgement) -> tuple[str, str]:
    """A title, and the reason."""
    total = f"From what you had seen, your total was about {round(judgement.total(judgement.seat))}"
    if played.do == "call" and better.do == "end_turn":
        return "Early call", f"{total}, and a rival was likely to finish lower."
    if played.do == "call":
        return "Early call", "You could have played your turn first, and still called at its end."
    if better.do == "call":
        return "Late call", f"{total}, and waiting gave your rivals time to catch up."
    if better.do == "peek_own":
        return "Unused power", f"You could have looked at {_held(better, judgement)} for nothing."
    if better.do == "blind_swap":
        title = "Poor blind swap" if played.do == "blind_swap" else "Unused power"
        return (
            title,
            f"You could have traded {_held(better, judgement)} for {_loot(better, judgement)}.",
        )
    if played.do == "blind_swap":
        return (
            "Poor blind swap",
            f"You gave {_held(played, judgement)} for {_loot(played, judgement)}.",
        )
    return _explain_placing(played, better, judgement)


def _explain_placing(played: Move, better: Move, judgement: Judgement) -> tuple[str, str]:
    view = judgement.view
    card = view.drawn or view.discard
    new = f"the {card.rank_name}"
    if better.spot is not None:
        title = {"draw": "Missed discard", "discard": "Missed swap"}.get(played.do, "Wrong spot")
        return title, f"It was better to let {new} replace {_held(better, judgement)}."
    if better.do == "draw":
        return "Poor take", f"A draw promised more than {new} did for {_held(played, judgement)}."
    for place in judgement.mine:
        twin = judgement.notes.memory.known.get(place)
        if twin and twin.rank == card.rank:
            tap = f"tap the one that you had seen in {spot_name(place[1])}"
            return "Missed pair", f"Discarding {new} would have let you {tap}."
    return "Poor swap", f"It was not worth giving up {_held(played, judgement)} to keep {new}."


def _held(move: Move, judgement: Judgement) -> str:
    assert move.spot is not None
    card = judgement.notes.memory.known.get((judgement.seat, move.spot))
    return f"the {card.rank_name if card else 'unseen card'} in {spot_name(move.spot)}"


def _loot(move: Move, judgement: Judgement) -> str:
    assert move.rival is not None
    assert move.rival_spot is not None
    place = (move.rival, move.rival_spot)
    if card := judgement.notes.memory.known.get(place):
        return f"a rival’s {card.rank_name}, which you had seen"
    return f"a rival’s card that was probably worth about {round(judgement.expected(place))}"
