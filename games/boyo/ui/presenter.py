"""A BOYO board as regions. Ids name spots, never cards."""

from functools import lru_cache

from msgspec import Struct

from games.boyo.rule_set import LOST_CALL_POINTS, RuleSet
from games.boyo.rules import HAND_SIZE
from games.boyo.state import TAPS, BoyoEvent, Phase, Place, State
from games.boyo.table_rules import PEEK_SECONDS
from games.boyo.ui import controls, recent
from games.boyo.ui.controls import BoyoScene
from games.boyo.ui.lesson import CHAPTERS, controls_for
from games.boyo.ui.narration import tell, tell_call
from games.boyo.view import View
from games.engine.acts import Moment
from games.engine.cards import Card
from games.language import cached_by_language, signed
from games.language import gettext as _
from games.screens import cards
from games.screens.board import Board, Cue, Names, Turn, Verdict, running_total, with_auto_note
from games.screens.regions import Region, region

__all__ = ["CHAPTERS", "ZOOMS", "board", "controls_for", "cue", "landmark", "line", "rule_set"]

ZOOMS = True
MAX_LINES = 60
rule_set = RuleSet.of
_SOUNDS = {"ready": "", "end_turn": "", "peek": "", "reveal": "reveal"}

Face = tuple[Card, int, tuple[str, ...]]  # With its points and powers.


class _Spread(Struct, frozen=True, kw_only=True):
    """All the spots as one seat sees them. Most moves leave this as it was."""

    rules: RuleSet
    seat: int | None
    spots: tuple[tuple[bool, ...], ...]
    faces: tuple[tuple[Place, Card], ...]
    marks: tuple[tuple[Place, recent.Mark], ...]
    remembered: frozenset[Place]
    direct: str  # With no button pressed first, a press on one of your own cards makes this move.
    is_counted: bool
    locked: int | None


def board(scene: BoyoScene) -> Board:
    view, names = scene.view, scene.names
    seats = range(len(view.spots))
    unread, peeks = recent.unread(scene), recent.open_peeks(scene)
    marks, buttons = recent.marks(unread), controls.buttons(scene)
    latest = next((m for m in scene.history() if m.event.move.do != "end_turn"), None)
    regions = _holdings(_spread(scene, marks)) | {
        "piles": _piles(scene),
        "powers": region(
            "screens/board.html#buttons", id="powers", buttons=controls.power_buttons(scene)
        ),
        "peeks": region("boyo/peeks.html", peeks=tuple(_peek(each, scene) for each in peeks)),
    }
    if view.rules.tap_rivals:
        regions["targets"] = _targets(scene)
    return Board(
        prompt=controls.prompt(scene),
        latest=with_auto_note(tell(latest.event, names, faces=True), auto=latest.auto)
        if latest
        else "",
        happened=tuple(_turn(tuple(each), names) for each in recent.by_turn(unread[-MAX_LINES:])),
        statuses=_statuses(view.ready if view.phase is Phase.PEEK else None, scene.totals),
        regions=regions,
        actions=region("screens/board.html#buttons", id="actions", buttons=buttons),
        out_of_turn=tuple(button for button in buttons if button.do in TAPS),
        showdowns=[_showdown(view, seat) for seat in seats] if view.phase is Phase.OVER else (),
        badges={} if view.caller is None else {view.caller: _("BOYO!")},
        verdict=_verdict(view, names),
        progress=_("To %(limit)d") % {"limit": view.rules.limit} if view.rules.limit else "",
        ending=_ending(scene),
        expires=peeks[0].at + PEEK_SECONDS if peeks else None,
    )


def cue(event: BoyoEvent, names: Names) -> Cue:
    text = tell(event, names, faces=True)
    if event.seen:
        text = _("%(move)s: %(card)s") % {"move": text, "card": cards.the_name(event.seen)}
    if event.move.do == "call":
        return Cue(text, "call", shout=_("BOYO!"))
    if event.is_wrong_tap:
        shout = _("Wrong TAP!") if event.move.seat == names.viewer else ""
        return Cue(text, "wrong", _flights(event), shout=shout)
    if event.is_right_tap:
        return Cue(text, "tap", _flights(event))
    return Cue(text, _SOUNDS.get(event.move.do, "card"), _flights(event))


def line(event: BoyoEvent, names: Names) -> str:
    return tell(event, names, faces=False)


def landmark(event: BoyoEvent, state: State) -> str | None:
    match event.move.do:
        case "ready" if state.phase is not Phase.PEEK:
            return _("First turn")
        case "call":
            return _("The call")
        case "reveal":
            return _("The reveal")
    return None


@cached_by_language(2048)  # It stays on each screen for a lap.
def _turn(moments: tuple[Moment[BoyoEvent], ...], names: Names) -> Turn:
    lines = tuple(
        (m.event.move.seat, recent.kind(m.event), with_auto_note(line(m.event, names), auto=m.auto))
        for m in moments
    )
    return Turn(moments[0].event.move.seat, lines)


def _flights(event: BoyoEvent) -> tuple[tuple[str, str], ...]:
    match event.move.do, *(f"spot-{seat}-{spot}" for seat, spot in event.changed):
        case ["draw"]:
            return (("deck", "drawn"),)
        case ["discard"]:
            return (("drawn", "discard"),)
        case ["swap", spot]:
            return ("drawn", spot), (spot, "discard")
        case ["take", spot]:
            return ("discard", spot), (spot, "discard")
        case ["blind_swap", mine, theirs]:
            return (mine, theirs), (theirs, mine)
        case ["tap" | "tap_rival", spot]:
            return ((spot, "discard"),) if event.discarded else (("deck", spot),)
        case ["tap_rival", mine, theirs]:
            return (theirs, "discard"), (mine, theirs)
    return ()


@cached_by_language(256)
def _statuses(ready: frozenset[int] | None, totals: tuple[int, ...]) -> tuple[str, ...]:
    """`ready` is `None` once play has begun."""
    seats = range(len(totals))
    if ready is None:
        return tuple(running_total(totals, seat) for seat in seats)
    return tuple(_("ready") if seat in ready else _("peeking") for seat in seats)


def _ending(scene: BoyoScene) -> str:
    rules, totals = scene.view.rules, scene.totals
    if not rules.ends_match(totals):
        return ""
    words = _("The limit was %(limit)d, and the highest total is %(total)d.")
    return words % {"limit": rules.limit, "total": max(totals)}


@lru_cache(maxsize=256)
def _face(card: Card, rules: RuleSet) -> Face:
    return card, rules.points(card), rules.powers_of(card)


def _spread(scene: BoyoScene, marks: dict[Place, recent.Mark]) -> _Spread:
    view = scene.view
    return _Spread(
        rules=view.rules,
        seat=view.seat,
        spots=view.spots,
        faces=tuple(view.faces.items()),
        marks=tuple(marks.items()),
        remembered=view.remembered,
        direct=next((do for do in ("peek", "swap") if not controls.why_not(scene, do)), ""),
        is_counted=view.phase is Phase.OVER,
        locked=view.locked,
    )


@lru_cache(maxsize=512)
def _holdings(spread: _Spread) -> dict[str, Region]:
    return {f"holding-{seat}": _hand(spread, seat) for seat in range(len(spread.spots))}


def _hand(spread: _Spread, seat: int) -> Region:
    faces, marks, spots = dict(spread.faces), dict(spread.marks), []
    for spot, occupied in enumerate(spread.spots[seat]):
        card = faces.get(place := (seat, spot))
        mark = recent.UNMARKED if card else marks.get(place, recent.UNMARKED)
        face = card and _face(card, spread.rules)
        spots.append((occupied, face, mark, place in spread.remembered))
    return region(
        "boyo/hand.html",
        seat=seat,
        spots=tuple(spots),
        dealt=HAND_SIZE,
        has_tray=spread.rules.taps != "off",  # Only a wrong tap adds a spot.
        direct=spread.direct if seat == spread.seat else None,
        is_counted=spread.is_counted,
        is_locked=seat == spread.locked and not spread.is_counted,
    )


def _targets(scene: BoyoScene) -> Region:
    """Every rival's cards, large enough to press, in the order that the viewer sees them seated."""
    view, seats, rivals = scene.view, len(scene.view.spots), []
    for offset in range(1, seats) if view.seat is not None else ():
        seat = ((view.seat or 0) + offset) % seats
        if seat != view.locked and any(view.spots[seat]):
            faces = (view.faces.get((seat, spot)) for spot in range(len(view.spots[seat])))
            rivals.append(
                (seat, scene.names[seat], tuple(zip(view.spots[seat], faces, strict=True)))
            )
    return region("boyo/targets.html", rivals=tuple(rivals))


def _piles(scene: BoyoScene) -> Region:
    view, holder = scene.view, ""
    if view.phase is Phase.DRAWN:
        holder = _("You drew") if view.turn == scene.names.viewer else _("Drawn")
    no_take = controls.why_not(scene, "take")
    ask = "" if no_take else _("Pick a card to swap for %(card)s")
    return region(
        "boyo/piles.html",
        deck=view.deck,
        no_draw=controls.why_not(scene, "draw"),
        holder=holder,
        drawn=_face(view.drawn, view.rules) if view.drawn else (),
        discard=_face(view.discard, view.rules),
        no_take=no_take,
        ask=ask and ask % {"card": cards.the_name(view.discard)},
    )


def _peek(moment: Moment[BoyoEvent], scene: BoyoScene) -> tuple[int, Face, Place, str, bool, float]:
    assert moment.event.peeked is not None
    assert moment.event.seen is not None
    seat, spot = moment.event.peeked
    is_own = seat == scene.names.viewer
    caption = _("Your spot %(spot)d") if is_own else _("%(name)s’s spot %(spot)d")
    caption %= {"name": scene.names[seat], "spot": spot + 1}
    face, until = _face(moment.event.seen, scene.view.rules), moment.at + PEEK_SECONDS
    return moment.number, face, (seat, spot), caption, is_own, until


def _showdown(view: View, seat: int) -> Region:
    faces = tuple(view.faces[place] for place in view.places(seat))
    call = _call_in_words(view, seat) if seat == view.caller else ""
    return region("boyo/showdown.html", faces=faces, call=call)


def _hands(view: View) -> list[int]:
    seats = range(len(view.spots))
    return [sum(view.rules.points(view.faces[place]) for place in view.places(s)) for s in seats]


def _stake(view: View, caller: int) -> int:
    """What the call added to the points in the caller's hand, or took off them."""
    hands = _hands(view)
    return view.rules.scores(hands, caller)[caller] - hands[caller]


def _verdict(view: View, names: Names) -> Verdict | None:
    """A call wins if no hand is lower, whether or not anything is staked on it."""
    if view.phase is not Phase.OVER or (caller := view.caller) is None:
        return None
    hands, stake = _hands(view), _stake(view, caller)
    is_won = hands[caller] == min(hands)
    return Verdict(
        seat=caller,
        is_won=is_won,
        shout=_("Made it!") if is_won else _("Caught!"),
        text=tell_call(caller, hands, names),
        stake=signed(f"{stake:+}") if stake else "",
    )


def _call_in_words(view: View, caller: int) -> str:
    """With stakes, the caller's score is not the sum of their cards, so this says why."""
    if not view.rules.call_stakes:
        return _("called BOYO")
    if _stake(view, caller) <= 0:
        return _("called and won")
    return _("called and lost: +%(points)d") % {"points": LOST_CALL_POINTS}
