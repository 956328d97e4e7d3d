"""BOYO's moves in plain words."""

from games.boyo.state import BoyoEvent, Place
from games.engine.board import Names

_SIMPLE = {
    "ready": "got ready",
    "end_turn": "ended the turn",
    "call": "called BOYO!",
    "reveal": "turned every card over",
}


def tell(event: BoyoEvent, names: Names, *, faces: bool) -> str:
    """One sentence. Lines that stay on screen go without `faces`, which may be hidden again."""
    sentence = f"{names.who(event.move.seat)} {_deed(event, names, faces)}"
    return sentence + (" (discards reshuffled)" if event.reshuffled else "")


def _deed(event: BoyoEvent, names: Names, faces: bool) -> str:
    move = event.move

    def spot(place: Place) -> str:
        owner = "" if place[0] == move.seat else f"{names.whose(place[0])} "
        return f"{owner}spot {place[1] + 1}"

    thrown = f"the {event.discarded.name}" if faces and event.discarded else ""
    throwing = thrown and f" and threw {thrown}"
    if event.peeked:
        return f"peeked at {spot(event.peeked)}"
    match move.do:
        case "draw":
            return "drew a card"
        case "discard":
            return f"discarded {thrown or 'the drawn card'}"
        case "take":
            return f"took the discard into {spot(event.changed[0])}{throwing}"
        case "swap":
            return f"kept the drawn card in {spot(event.changed[0])}{throwing}"
        case "blind_swap":
            return f"swapped {spot(event.changed[0])} with {spot(event.changed[1])}"
        case "tap" if event.discarded:
            return f"tapped {spot(event.changed[0])}: right{thrown and f', {thrown}'}"
        case "tap":
            cost = f"penalty in {spot(event.changed[0])}" if event.changed else "no card to take"
            return f"tapped spot {(move.spot or 0) + 1}: wrong, {cost}"
    return _SIMPLE[move.do]
