"""The taps that a seat knows to be right, and what each would gain."""

from games.boyo.bots.grades import GRADE, NO_TAP
from games.boyo.bots.notes import Notes
from games.boyo.state import Place
from games.boyo.view import View
from games.engine.moves import Move


def sure_taps(notes: Notes, view: View, misread: int = 0) -> dict[Move, float]:
    """The taps worth making, best first, with their gains. `misread` shifts the discard's rank."""
    if not notes.may_tap(view):
        return {}
    grade, gains = notes.grading.tapped_on[GRADE[view.discard]], {}
    for place in view.places(notes.seat) if grade != NO_TAP else ():
        if notes.grade(place) == grade + misread:
            gains[Move("tap", *place)] = float(notes.grading.points[grade])
    # Where any number of taps may follow, its own match goes first, so it isn't given away.
    if view.may("tap_rival") and not misread and (view.rules.taps == "first" or not gains):
        for theirs in view.targets():
            card = notes.memory.known.get(theirs)
            if card and card.rank == view.discard.rank:
                gains |= gifts(notes, view, theirs)
    return {move: gains[move] for move in sorted(gains, key=lambda m: -gains[m]) if gains[move] > 0}


def gifts(notes: Notes, view: View, theirs: Place) -> dict[Move, float]:
    """What a right tap on this card gains, for each card that might be given in its place."""
    pool = notes.pool(view)
    # If its owner has seen it, it would have been tapped away for nothing.
    relief = 0 if notes.clues.owner_knows(theirs) else notes.expected(theirs, pool)
    share = 1 / (len(view.spots) - 1)  # Of a point in one rival's hand, among all rivals.
    gains = {}
    for mine in view.places(notes.seat):
        given = notes.expected(mine, pool)
        gains[Move("tap_rival", *mine, *theirs)] = given + share * (given - relief)
    return gains
