"""A BOYO board as parts for the templates. Ids name spots, never cards."""

from msgspec.structs import replace

from games.boyo import controls
from games.boyo.cards import points
from games.boyo.controls import BoyoScene
from games.boyo.state import BoyoEvent, Phase, Place
from games.boyo.story import tell
from games.boyo.table_rules import PEEK_SECONDS
from games.boyo.view import View
from games.engine.board import Board, Cue, Moment, Names
from games.engine.cards import Card
from games.engine.parts import Part, group, part, shared

MOST_LINES = 60
_SOUNDS = {"ready": "", "end_turn": "", "peek": "", "reveal": "reveal"}


def board(scene: BoyoScene) -> Board:
    view, names = scene.view, scene.names
    seats = range(len(view.spots))
    lap = _last_lap(scene)
    marks = _marks(lap)
    peeks = _open_peeks(scene)
    latest = next((m for m in scene.history() if m.event.move.do != "end_turn"), None)
    over = view.phase is Phase.OVER
    return Board(
        prompt=controls.prompt(scene),
        latest=latest.worded(tell(latest.event, names, faces=True)) if latest else "",
        happened=tuple((m.number, m.worded(line(m.event, names))) for m in lap[-MOST_LINES:]),
        statuses=tuple(_status(scene, seat) for seat in seats),
        holdings=tuple(_hand(scene, seat, marks) for seat in seats),
        middle=_middle(scene, peeks),
        actions=controls.actions(scene),
        showdown=tuple(_showdown(view, seat) for seat in seats) if over else (),
        zooms=True,
        badges={} if view.caller is None else {view.caller: "BOYO!"},
        expires=peeks[0].at + PEEK_SECONDS if peeks else None,
    )


def cue(event: BoyoEvent, names: Names) -> Cue:
    text = tell(event, names, faces=True)
    if event.seen:
        text += f": the {event.seen.name}"
    if event.move.do == "call":
        return Cue(text, "call", shout=text)
    if event.is_wrong_tap:
        own = event.move.seat == names.viewer
        return Cue(text, "wrong", _flights(event), shout="Wrong TAP!" if own else "")
    if event.move.do == "tap":
        return Cue(text, "tap", _flights(event))
    return Cue(text, _SOUNDS.get(event.move.do, "card"), _flights(event))


def line(event: BoyoEvent, names: Names) -> str:
    return tell(event, names, faces=False)


def _spot_id(place: Place) -> str:
    return f"spot-{place[0]}-{place[1]}"


def _flights(event: BoyoEvent) -> tuple[tuple[str, str], ...]:
    match event.move.do, *map(_spot_id, event.changed):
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
        case ["tap", spot]:
            return ((spot, "discard"),) if event.discarded else (("deck", spot),)
    return ()


def _last_lap(scene: BoyoScene) -> list[Moment[BoyoEvent]]:
    """The moves that the viewer has not yet had a turn to read, oldest first.

    That includes what others did during their last turn. A spectator gets one lap.
    """
    view, lap, turns, played = scene.view, [], 0, False
    for moment in scene.history():
        move, ends_turn = moment.event.move, moment.event.ends_turn
        is_own = move.seat == view.seat and not moment.auto
        turns += ends_turn
        if ends_turn and (played or (view.seat is None and turns > len(view.spots))):
            break
        played = played or (ends_turn and is_own)
        opening = move.do in ("peek", "ready")
        if move.do != "end_turn" and opening == (view.phase is Phase.PEEK):
            lap += [] if played and is_own else [moment]
    return lap[::-1]


def _marks(lap: list[Moment[BoyoEvent]]) -> dict[Place, str]:
    marks: dict[Place, str] = {}
    for moment in lap:
        event = moment.event
        if event.peeked:
            marks.setdefault(event.peeked, "peeked")
        tapped = "penalty" if event.is_wrong_tap else "tapped"
        marks.update(dict.fromkeys(event.changed, tapped if event.move.do == "tap" else "changed"))
    return marks


def _open_peeks(scene: BoyoScene) -> list[Moment[BoyoEvent]]:
    """Each shows for a few seconds: from the tab's return, if it missed one of this turn's."""
    peeks, gap = [], scene.gap
    for moment in scene.history():
        gap = None if moment.event.ends_turn else gap
        at = max(moment.at, gap.until) if gap and moment.number > gap.after else moment.at
        if scene.now >= at + PEEK_SECONDS:
            break
        if moment.event.seen and moment.event.move.do in ("peek_own", "peek_rival"):
            peeks.append(replace(moment, at=at))
    return peeks[::-1]


def _status(scene: BoyoScene, seat: int) -> str:
    if scene.view.phase is Phase.PEEK:
        return "ready" if seat in scene.view.ready else "peeking"
    return f"total {scene.totals[seat]}".replace("-", "−") if any(scene.totals) else ""


def _face(card: Card | None) -> dict[str, Card | int | None]:
    return {"card": card, "points": points(card) if card else None}


def _hand(scene: BoyoScene, seat: int, marks: dict[Place, str]) -> Part:
    view = scene.view
    mine = seat == view.seat
    # With no button pressed first, a press on one of your own cards makes this move.
    direct = next((do for do in ("peek", "swap") if mine and not controls.why_not(scene, do)), "")
    places = [(seat, spot) for spot in range(len(view.spots[seat]))]
    spots = tuple(
        _spot(
            place, mine, occupied, view.faces.get(place), marks.get(place), place in view.remembered
        )
        for place, occupied in zip(places, view.spots[seat], strict=True)
    )
    return _spots(seat, spots, mine, direct)


@shared
def _spots(seat: int, spots: tuple[Part, ...], mine: bool, direct: str) -> Part:
    return part(f"holding-{seat}", "games/boyo/hand.html", spots, mine=mine, direct=direct)


@shared
def _spot(
    place: Place, mine: bool, occupied: bool, face: Card | None, mark: str | None, remembered: bool
) -> Part:
    return part(
        _spot_id(place),
        "games/boyo/spot.html",
        spot=place[1],
        mine=mine,
        occupied=occupied,
        remembered=remembered,
        mark=None if face else mark,
        **_face(face),
    )


def _middle(scene: BoyoScene, peeks: list[Moment[BoyoEvent]]) -> Part:
    view = scene.view
    holder = scene.names.who(view.turn) if view.phase is Phase.DRAWN else ""
    return part(
        "middle",
        "games/boyo/middle.html",
        deck=part(
            "deck", "games/boyo/deck.html", size=view.deck, why_not=controls.why_not(scene, "draw")
        ),
        drawn=part("drawn", "games/boyo/drawn.html", holder=holder, **_face(view.drawn)),
        discard=part(
            "discard",
            "games/boyo/discard.html",
            why_not=controls.why_not(scene, "take"),
            **_face(view.discard),
        ),
        powers=controls.power_buttons(scene),
        peeks=group("peeks", "peeks", (_peek(moment, scene.names) for moment in peeks)),
    )


def _peek(moment: Moment[BoyoEvent], names: Names) -> Part:
    assert moment.event.peeked is not None
    seat, spot = moment.event.peeked
    return part(
        f"peek-{moment.number}",
        "games/boyo/peek.html",
        whose=names.whose(seat),
        spot=spot,
        own=seat == names.viewer,
        until=moment.at + PEEK_SECONDS,
        **_face(moment.event.seen),
    )


def _showdown(view: View, seat: int) -> Part:
    cards = tuple((card, points(card)) for card in map(view.faces.__getitem__, view.places(seat)))
    return part(
        f"showdown-{seat}", "games/boyo/showdown.html", cards=cards, called=seat == view.caller
    )
