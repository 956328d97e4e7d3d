"""The BOYO player's prompt and buttons."""

from games.boyo.cards import POWERS, powers
from games.boyo.state import BoyoEvent, Phase
from games.boyo.view import View
from games.engine.board import Scene, button
from games.engine.parts import Part, group

BoyoScene = Scene[View, BoyoEvent]

_MAIN = {
    "ready": ("READY", "r"),
    "draw": ("DRAW", "d"),
    "discard": ("DISCARD DRAWN", "x"),
    "end_turn": ("END TURN", "e"),
}
_POWERS = {
    "peek_own": ("Peek at mine", "p", "spot", "Pick one of your cards to peek at"),
    "peek_rival": ("Peek at a rival", "v", "rival rival_spot", "Pick a rival to peek at"),
    "blind_swap": ("Blind swap", "s", "spot rival rival_spot", "Pick your card to give away"),
}


def why_not(scene: BoyoScene, do: str) -> str | None:
    if scene.view.seat is None:
        return "You are watching."
    return scene.frozen or scene.view.objections[do]


def prompt(scene: BoyoScene) -> str:
    view = scene.view
    if view.phase is Phase.OVER:
        return "The round is over"
    if view.phase is Phase.LAST_TAPS:
        return "Last chance to TAP!"
    if view.turn is None:
        if view.may("peek"):
            return "Peek at one more card" if view.faces else "Peek at two of your cards"
        return "Remember them, then press READY" if view.may("ready") else "Waiting for READY"
    final = "" if view.caller is None else " last"
    if view.turn != view.seat:
        return f"{scene.names.whose(view.turn)}{final} turn"
    if view.phase is Phase.START:
        ways = "DRAW" if view.may("draw") else "END TURN"
        return f"Your{final} turn: {ways}{' or take the discard' if view.may('take') else ''}"
    return _mid_turn_prompt(view)


def _mid_turn_prompt(view: View) -> str:
    if view.phase is Phase.PLACED:
        return "END TURN, or call BOYO" if view.may("call") else "END TURN when you’re done"
    if any(view.may(power) for power in POWERS):
        return "Use a power, replace a card, or discard"
    return "Pick a card to replace, or discard" if view.may("swap") else "Discard the card you drew"


def actions(scene: BoyoScene) -> Part:
    view = scene.view
    do = next((do for do in _MAIN if view.may(do)), "ready" if view.phase is Phase.PEEK else "draw")
    label, key = _MAIN[do]
    tap = button(
        "act-tap",
        "TAP",
        "tap",
        why_not=why_not(scene, "tap"),
        key="t",
        look="hot",
        needs="spot",
        ask=f"TAP: pick your {view.discard.rank_name}",
    )
    main = button("act-main", label, do, why_not=why_not(scene, do), key=key, look="primary")
    call = button(
        "act-call",
        "BOYO",
        "call",
        why_not=why_not(scene, "call"),
        key="b",
        confirm="Call BOYO? Everyone else gets one last turn, then the cards are counted.",
    )
    return group("actions", "actions", (tap, main, call))


def power_buttons(scene: BoyoScene) -> Part:
    def control(do: str) -> Part:
        label, key, needs, ask = _POWERS[do]
        reason = why_not(scene, do)
        return button(
            f"act-{do}", label, do, why_not=reason, key=key, look="power", needs=needs, ask=ask
        )

    drawn = scene.view.drawn
    return group("powers", "powers", map(control, powers(drawn) if drawn else ()))
