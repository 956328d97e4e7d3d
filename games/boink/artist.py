"""A Boink board as parts for the templates."""

from games.boink.rules import VERBS, BoinkEvent
from games.boink.story import tell
from games.boink.table_rules import TRICK_SECONDS
from games.boink.trick import Play, Trick
from games.boink.view import View
from games.engine.board import Board, Cue, Moment, Names, Scene
from games.engine.cards import SUIT_NAMES, Card
from games.engine.parts import Part, group, part, shared

BoinkScene = Scene[View, BoinkEvent]


def board(scene: BoinkScene) -> Board:
    view, names = scene.view, scene.names
    recent = _last_two_tricks(scene)
    lines = tuple((moment.number, moment.worded(tell(moment.event, names))) for moment in recent)
    return Board(
        prompt=_prompt(view, names),
        latest=lines[-1][1] if lines else "",
        happened=lines,
        statuses=tuple(f"{won} trick{'' if won == 1 else 's'}" for won in view.tricks),
        holdings=tuple(_holding(scene, seat) for seat in range(len(view.tricks))),
        middle=part(
            "middle",
            "games/boink/middle.html",
            tricks=_tricks(view, names, recent),
            crowded=len(view.tricks) > 5,
        ),
        actions=part("actions", "games/boink/actions.html", offer=_offer(scene)),
        progress=_progress(view),
    )


def cue(event: BoinkEvent, names: Names) -> Cue:
    play = event.trick.plays[-1]
    source = _card_id(play.card) if play.seat == names.viewer else f"seat-{play.seat}"
    flights = [(source, _played_id(play))]
    if event.cleared:
        winner = f"plate-{event.cleared.winning.seat}"
        flights += [(_played_id(won), winner) for won in event.cleared.plays]
    if play.boink:
        flights.append((f"tokens-{play.seat}", "bank"))
    if event.paid:
        flights.append((f"tokens-{event.overtaken}", f"tokens-{play.seat}"))
    sound = "boink" if play.boink else "token" if event.paid else "card"
    return Cue(tell(event, names), sound, tuple(flights), TRICK_SECONDS if event.finished else 0)


def line(event: BoinkEvent, names: Names) -> str:
    return tell(event, names)


def _card_id(card: Card) -> str:
    return f"card-{card}"


def _played_id(play: Play) -> str:
    return f"on-{play.card}"


def _last_two_tricks(scene: BoinkScene) -> list[Moment[BoinkEvent]]:
    """The plays of the last finished trick and of the one under way, oldest first."""
    moments, finished = [], 0
    for moment in scene.history():
        finished += moment.event.finished
        if finished > 1:
            break
        moments.append(moment)
    return moments[::-1]


def _progress(view: View) -> str:
    """Counts the trick on show, which is the finished one until the next is led."""
    played = {play.seat for play in view.trick.plays} if view.trick else set()
    left = max(size + (seat in played) for seat, size in enumerate(view.hand_sizes))
    done = sum(view.tricks)
    return f"Trick {max(1, done + bool(view.trick))} of {done + left}"


def _prompt(view: View, names: Names) -> str:
    if view.turn is None:
        return "The round is over"
    if view.turn != view.seat:
        return f"{names.whose(view.turn)} {'turn' if view.trick else 'lead'}"
    if view.trick is None:
        return "Your lead: pick any card"
    suit = f"{SUIT_NAMES[view.trick.suit]}s"
    can_follow = any(card.suit == view.trick.suit for card in view.hand)
    duty = f"follow {suit}" if can_follow else f"no {suit}, play any card"
    return f"Your turn: {duty}{', or Boink!' if view.cards_for('boink') else ''}"


def _holding(scene: BoinkScene, seat: int) -> Part:
    view = scene.view
    tokens = _tokens(seat, view.tokens[seat])
    if seat != view.seat and view.shown:
        shown = {"cards": view.shown[seat], "played": view.shown_are_played}
        return part(f"holding-{seat}", "games/boink/shown.html", tokens=tokens, **shown)
    if seat != view.seat:
        return tokens
    cards = map(_held_card, view.hand)
    hand = group("hand", "fan", cards)
    return part(f"holding-{seat}", "games/boink/holding.html", tokens=tokens, hand=hand)


@shared
def _tokens(seat: int, count: int) -> Part:
    return part(f"tokens-{seat}", "games/boink/tokens.html", count=count)


@shared
def _held_card(card: Card) -> Part:
    return part(_card_id(card), "games/boink/held_card.html", card=card)


def _offer(scene: BoinkScene) -> Part:
    """Which cards can go which way, and why the others can't. The page marks the hand from it."""
    view = scene.view
    if scene.frozen or not view.objections:
        return part(
            "offer", "games/boink/offer.html", why_not=scene.frozen or "It’s not your turn."
        )
    ways = tuple(
        (
            do,
            " ".join(map(str, view.cards_for(do))),
            next(filter(None, (view.objections[do, card] for card in view.hand)), ""),
        )
        for do in VERBS
    )
    return part("offer", "games/boink/offer.html", ways=ways)


def _tricks(view: View, names: Names, recent: list[Moment[BoinkEvent]]) -> Part:
    """The last finished trick, and the one under way. The later of them is on show."""
    events = [moment.event for moment in recent]
    tricks = (_trick(each, names, events) for each in (view.last_trick, view.trick) if each)
    return group("tricks", "tricks", tricks)


def _trick(trick: Trick, names: Names, events: list[BoinkEvent]) -> Part:
    lead = trick.plays[0]
    own = [event for event in events if event.trick.plays[0] == lead]
    paid = {event.overtaken for event in own if event.paid}
    cards = tuple(
        _played(play, names.who(play.seat), play == trick.winning, play.seat in paid)
        for play in trick.plays
    )
    return _laid_out(lead.card, cards, own[-1].finished)


@shared
def _laid_out(lead: Card, cards: tuple[Part, ...], finished: bool) -> Part:
    state = part(f"end-{lead}", "games/boink/trick_state.html", finished=finished)
    return part(f"trick-{lead}", "games/boink/trick.html", cards, state=state)


@shared
def _played(play: Play, who: str, winning: bool, paid: bool) -> Part:
    template = "games/boink/played_card.html"
    return part(_played_id(play), template, play=play, who=who, winning=winning, paid=paid)
