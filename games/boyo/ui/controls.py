"""The BOYO player's prompt and buttons."""

from collections.abc import Iterator

from games.boyo.rule_set import POWERS
from games.boyo.state import BoyoEvent, Phase
from games.boyo.view import View
from games.engine.text import gettext_noop
from games.language import gettext as _
from games.screens import cards
from games.screens.board import Button, Scene

BoyoScene = Scene[View, BoyoEvent]

_MAIN = {
    "ready": (gettext_noop("READY"), "r"),
    "draw": (gettext_noop("DRAW"), "d"),
    "discard": (gettext_noop("DISCARD DRAWN"), "x"),
    "end_turn": (gettext_noop("END TURN"), "e"),
}
# A label, a key, what must be picked, and the prompt for the first pick.
_POWERS = {
    "peek_own": (
        gettext_noop("Peek at mine"),
        "p",
        "spot",
        gettext_noop("Pick one of your cards to peek at"),
    ),
    "peek_rival": (
        gettext_noop("Peek at a rival"),
        "v",
        "rival rival_spot",
        gettext_noop("Pick a rival to peek at"),
    ),
    "blind_swap": (
        gettext_noop("Blind swap"),
        "s",
        "spot rival rival_spot",
        gettext_noop("Pick your card to give away"),
    ),
}
# By whether there is a card to draw and whether the discard can be taken: before a call, and after.
_OPENINGS = {
    (True, True): (
        gettext_noop("Your turn: DRAW or take the discard"),
        gettext_noop("Your last turn: DRAW or take the discard"),
    ),
    (True, False): (gettext_noop("Your turn: DRAW"), gettext_noop("Your last turn: DRAW")),
    (False, True): (
        gettext_noop("Your turn: END TURN or take the discard"),
        gettext_noop("Your last turn: END TURN or take the discard"),
    ),
    (False, False): (gettext_noop("Your turn: END TURN"), gettext_noop("Your last turn: END TURN")),
}
# By whether the call has stakes, and whether it locks the caller's cards.
_CALLS = {
    (False, False): gettext_noop(
        "Call BOYO? Everyone else gets one last turn, then the cards are counted."
    ),
    (False, True): gettext_noop(
        "Call BOYO? Your cards are locked, and everyone else gets one last turn."
    ),
    (True, False): gettext_noop(
        "Call BOYO? Everyone else gets one last turn. You score 0 if you’re then lowest, and 10 "
        "extra if not."
    ),
    (True, True): gettext_noop(
        "Call BOYO? Your cards are locked, and everyone else gets one last turn. You score 0 if "
        "you’re then lowest, and 10 extra if not."
    ),
}


def why_not(scene: BoyoScene, do: str) -> str | None:
    if scene.view.seat is None:
        return gettext_noop("You are watching.")
    return scene.frozen or scene.view.objections[do]


def prompt(scene: BoyoScene) -> str:
    view = scene.view
    if view.phase is Phase.OVER:
        return _("The round is over")
    if view.phase is Phase.LAST_TAPS:
        is_open = view.rules.taps != "off" and (view.seat is None or view.may("tap"))
        return _("Last chance to TAP!") if is_open else _("The cards are about to be counted")
    if view.turn is None:
        return _opening_prompt(view)
    if view.turn != view.seat:
        whose = _("%(name)s’s turn") if view.caller is None else _("%(name)s’s last turn")
        return whose % {"name": scene.names[view.turn]}
    if view.phase is Phase.START:
        return _(_OPENINGS[view.may("draw"), view.may("take")][view.caller is not None])
    return _mid_turn_prompt(view)


def _opening_prompt(view: View) -> str:
    if view.may("peek"):
        return _("Peek at one more card") if view.faces else _("Peek at two of your cards")
    return _("Remember them, then press READY") if view.may("ready") else _("Waiting for READY")


def _mid_turn_prompt(view: View) -> str:
    if view.phase is Phase.PLACED:
        return _("END TURN, or call BOYO") if view.may("call") else _("END TURN when you’re done")
    if any(view.may(power) for power in POWERS):
        if view.rules.keep_power_card:
            return _("Use a power, replace a card, or discard")
        if view.may("swap"):
            return _("Use its power or keep it, or discard")
        return _("Use a power, or discard")
    if view.may("swap"):
        return _("Pick a card to replace, or discard")
    return _("Discard the card you drew")


def buttons(scene: BoyoScene) -> tuple[Button, ...]:
    view = scene.view
    do = next((do for do in _MAIN if view.may(do)), "ready" if view.phase is Phase.PEEK else "draw")
    label, key = _MAIN[do]
    question = _CALLS[view.rules.call_stakes, view.rules.lock_caller]
    return (
        *_tap_buttons(scene),
        Button("act-main", label, do, why_not(scene, do), key, "primary"),
        Button(
            "act-call", gettext_noop("BOYO"), "call", why_not(scene, "call"), "b", confirm=question
        ),
    )


def _tap_buttons(scene: BoyoScene) -> Iterator[Button]:
    """Give each kind of tap its own button, so that a slip can't turn one into the other."""
    rules, rank = scene.view.rules, {"rank": cards.rank(scene.view.discard)}
    if rules.taps == "off":
        return
    ask = _("TAP: pick your %(rank)s") % rank
    yield Button(
        "act-tap", gettext_noop("TAP"), "tap", why_not(scene, "tap"), "t", "hot", "spot", ask
    )
    if rules.tap_rivals:
        yield Button(
            "act-tap_rival",
            gettext_noop("TAP RIVAL"),
            "tap_rival",
            why_not(scene, "tap_rival"),
            key="g",
            look="rival",
            needs="rival rival_spot spot",
            ask=_("Pick a rival’s %(rank)s") % rank,
        )


def power_buttons(scene: BoyoScene) -> tuple[Button, ...]:
    """Missing powers get hidden buttons, or the digit after their key would make a swap."""
    if (drawn := scene.view.drawn) is None:
        return ()
    given = scene.view.rules.powers_of(drawn)
    return tuple(
        Button(
            f"act-{do}" if do in given else f"key-{do}",
            label,
            do,
            why_not(scene, do),
            key,
            "power",
            needs,
            _(ask),
            is_hidden=do not in given,
        )
        for do, (label, key, needs, ask) in _POWERS.items()
    )
