"""A Boink board as parts for the templates."""

from games.boink.manners import TRICK_SECONDS
from games.boink.rules import BoinkEvent
from games.boink.story import tell
from games.boink.trick import Play, Trick
from games.boink.view import View
from games.engine.board import Board, Cue, Moment, Names, Scene
from games.engine.cards import SUIT_NAMES, Card
from games.engine.parts import Part, group, part

BoinkScene = Scene[View, BoinkEvent]


def board(scene: BoinkScene) -> Board:
    view, names = scene.view, scene.names
    recent = _last_two_tricks(scene)
    lines = tuple((moment.number, tell(moment.event, names)) for moment in recent)
    return Board(
        prompt=_prompt(view, names),
        latest=lines[-1][1] if lines else "The most tricks win",
        happened=lines,
        statuses=tuple(f"{won} trick{'' if won == 1 else 's'}" for won in view.tricks),
        holdings=tuple(_holding(scene, seat) for seat in range(len(view.tricks))),
        middle=part(
            "middle",
            "games/boink/middle.html",
            trick=_trick("trick", view.trick or view.last_trick, names, recent),
            last_trick=_trick("last", view.last_trick, names, recent),
            crowded=len(view.tricks) > 5,
        ),
        actions=part(
            "actions",
            "games/boink/actions.html",
            why_not=scene.frozen or (None if view.objections else "It’s not your turn."),
        ),
        progress=_progress(view),
    )


def cue(event: BoinkEvent, names: Names) -> Cue:
    play = event.trick.plays[-1]
    source = _card_id(play.card) if play.seat == names.viewer else f"seat-{play.seat}"
    flights = [(source, f"trick-{play.seat}")]
    if event.cleared:
        winner = f"plate-{event.cleared.winning.seat}"
        flights += [(f"trick-{won.seat}", winner) for won in event.cleared.plays]
    if play.boink:
        flights.append((f"tokens-{play.seat}", "bank"))
    if event.paid:
        flights.append((f"tokens-{event.overtaken}", f"tokens-{play.seat}"))
    sound = "boink" if play.boink else "token" if event.paid else "card"
    return Cue(tell(event, names), sound, tuple(flights), TRICK_SECONDS if event.finished else 0)


def _card_id(card: Card) -> str:
    return f"card-{card}"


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
    played = {play.seat for play in view.trick.plays} if view.trick else set()
    left = max(size + (seat in played) for seat, size in enumerate(view.hand_sizes))
    done = sum(view.tricks)
    return f"Trick {done + bool(left)} of {done + left}"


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
    tokens = part(f"tokens-{seat}", "games/boink/tokens.html", count=view.tokens[seat])
    if seat != view.seat:
        return tokens
    cards = (_held_card(view, card) for card in view.hand)
    hand = group("hand", "fan", cards)
    return part(f"holding-{seat}", "games/boink/holding.html", tokens=tokens, hand=hand)


def _held_card(view: View, card: Card) -> Part:
    return part(
        _card_id(card),
        "games/boink/held_card.html",
        card=card,
        on_turn=bool(view.objections),
        why_not_play=view.objections.get(("play", card)),
        why_not_boink=view.objections.get(("boink", card)),
    )


def _trick(
    element: str, trick: Trick | None, names: Names, recent: list[Moment[BoinkEvent]]
) -> Part:
    events = [m.event for m in recent if trick and m.event.trick.plays[0] == trick.plays[0]]
    finished = any(event.finished for event in events)
    paid = {event.overtaken for event in events if event.paid}

    def played(play: Play, winning: Play) -> Part:
        note = (
            "paid a token" if play.seat in paid else "led" if play == events[0].trick.high else ""
        )
        return part(
            f"{element}-{play.seat}",
            "games/boink/played_card.html",
            card=play.card,
            who=names.who(play.seat),
            boink=play.boink,
            winning=play == winning,
            note=("won" if finished else "winning") if play == winning else note,
        )

    return group(element, "trick", [played(p, trick.winning) for p in trick.plays] if trick else ())
