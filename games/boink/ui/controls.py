"""The Boink player's prompt, and which cards the page may offer."""

from games.boink.rules import VERBS, BoinkEvent
from games.boink.view import View
from games.engine.text import gettext_noop
from games.language import gettext as _
from games.screens.board import Names, Scene
from games.screens.regions import Region, region

BoinkScene = Scene[View, BoinkEvent]

# By the suit led and whether it can be followed: without a Boink to hand, and with one.
_DUTIES = {
    ("S", True): (
        gettext_noop("Your turn: follow spades"),
        gettext_noop("Your turn: follow spades, or Boink!"),
    ),
    ("S", False): (
        gettext_noop("Your turn: no spades, play any card"),
        gettext_noop("Your turn: no spades, play any card, or Boink!"),
    ),
    ("H", True): (
        gettext_noop("Your turn: follow hearts"),
        gettext_noop("Your turn: follow hearts, or Boink!"),
    ),
    ("H", False): (
        gettext_noop("Your turn: no hearts, play any card"),
        gettext_noop("Your turn: no hearts, play any card, or Boink!"),
    ),
    ("D", True): (
        gettext_noop("Your turn: follow diamonds"),
        gettext_noop("Your turn: follow diamonds, or Boink!"),
    ),
    ("D", False): (
        gettext_noop("Your turn: no diamonds, play any card"),
        gettext_noop("Your turn: no diamonds, play any card, or Boink!"),
    ),
    ("C", True): (
        gettext_noop("Your turn: follow clubs"),
        gettext_noop("Your turn: follow clubs, or Boink!"),
    ),
    ("C", False): (
        gettext_noop("Your turn: no clubs, play any card"),
        gettext_noop("Your turn: no clubs, play any card, or Boink!"),
    ),
}


def prompt(view: View, names: Names) -> str:
    if view.turn is None:
        return _("The round is over")
    if view.turn != view.seat:
        whose = _("%(name)s’s turn") if view.trick else _("%(name)s’s lead")
        return whose % {"name": names[view.turn]}
    if view.trick is None:
        return _("Your lead: pick any card")
    can_follow = any(card.suit == view.trick.suit for card in view.hand)
    return _(_DUTIES[view.trick.suit, can_follow][bool(view.cards_for("boink"))])


def actions(scene: BoinkScene) -> Region:
    """List the cards that can be played or Boinked, and why the others can't."""
    view = scene.view
    if scene.frozen or not view.objections:
        why_not = scene.frozen or gettext_noop("It’s not your turn.")
        return region("boink/actions.html", why_not=why_not, ways=())
    ways = tuple(
        (
            do,
            " ".join(map(str, view.cards_for(do))),
            next(filter(None, (view.objections[do, card] for card in view.hand)), ""),
        )
        for do in VERBS
    )
    return region("boink/actions.html", why_not="", ways=ways)
