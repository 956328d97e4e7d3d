"""A Boink board as regions."""

from functools import lru_cache

from games.boink.rules import BoinkEvent, State
from games.boink.table_rules import TRICK_SECONDS
from games.boink.trick import Trick
from games.boink.ui import controls
from games.boink.ui.controls import BoinkScene
from games.boink.ui.lesson import CHAPTERS, controls_for
from games.boink.ui.narration import tell
from games.boink.view import View
from games.engine.acts import Moment
from games.engine.cards import Card
from games.engine.text import gettext_noop
from games.language import cached_by_language, ngettext
from games.language import gettext as _
from games.screens.board import Board, Cue, Line, Names, Turn, with_auto_note
from games.screens.regions import Region, region

__all__ = ["CHAPTERS", "ZOOMS", "board", "controls_for", "cue", "landmark", "line", "rule_set"]

ZOOMS = False
rule_set = dict
LED, WINNING, WON = gettext_noop("led"), gettext_noop("winning"), gettext_noop("won")

Cards = tuple[Card, ...] | None


def board(scene: BoinkScene) -> Board:
    view, names = scene.view, scene.names
    happened = _last_two_tricks(scene)
    regions = {
        "last-cards": region("boink/last_trick.html", trick=view.last_trick, names=names.names)
    }
    for seat, played in enumerate(_trick_on_show(view.trick, view.last_trick, len(view.tricks))):
        regions[f"holding-{seat}"] = _holding(view, seat)
        regions[f"played-{seat}"] = played
    return Board(
        prompt=controls.prompt(view, names),
        latest=happened[-1].lines[-1][2] if happened else "",
        happened=happened,
        statuses=_statuses(scene.totals, view.tricks),
        regions=regions,
        actions=controls.actions(scene),
        progress=_progress(view),
    )


def cue(event: BoinkEvent, names: Names) -> Cue:
    *earlier, play = event.trick.plays
    source = f"card-{play.card}" if play.seat == names.viewer else f"backs-{play.seat}"
    flights = [(source, f"on-{play.card}")]
    sound, shout = "card", ""
    if event.cleared:
        pile = f"won-{event.cleared.winning.seat}"
        flights += [(f"on-{won.card}", pile) for won in event.cleared.plays]
    if play.boink:
        flights.append((f"tokens-{play.seat}", f"stake-{play.seat}"))
        is_second = any(each.boink for each in earlier)
        sound, shout = "boink", _("Boink on Boink!") if is_second else _("Boink!")
    elif event.overtaken is not None:
        sound, shout = "token", _("Overtaken!")
    if event.paid:
        flights.append((f"tokens-{event.overtaken}", f"tokens-{play.seat}"))
    hold = TRICK_SECONDS if event.finished else 0
    return Cue(tell(event, names), sound, tuple(flights), hold, shout)


def line(event: BoinkEvent, names: Names) -> str:
    return tell(event, names)


def landmark(event: BoinkEvent, state: State) -> str | None:
    return _("Trick %(number)d") % {"number": sum(state.tricks)} if event.finished else None


def _last_two_tricks(scene: BoinkScene) -> tuple[Turn, ...]:
    """The last finished trick and the one under way, each in the colour of who is taking it."""
    tricks: list[list[Moment[BoinkEvent]]] = []
    for moment in scene.history():
        if moment.event.finished and tricks and tricks[-1][0].event.finished:
            break
        if moment.event.finished or not tricks:
            tricks.append([])
        tricks[-1].append(moment)
    newest = sum(scene.view.tricks) + bool(scene.view.trick)
    return tuple(
        _turn(tuple(moments), newest - age, scene.names) for age, moments in enumerate(tricks)
    )[::-1]


@cached_by_language(2048)  # A finished trick stays on four screens for as many moves.
def _turn(moments: tuple[Moment[BoinkEvent], ...], number: int, names: Names) -> Turn:
    return Turn(
        moments[0].event.trick.winning.seat,
        tuple(_line(moment, names) for moment in reversed(moments)),
        _("Trick %(number)d") % {"number": number},
    )


@cached_by_language(2048)
def _line(moment: Moment[BoinkEvent], names: Names) -> Line:
    event, play = moment.event, moment.event.trick.plays[-1]
    icon = "boinked" if play.boink else play.card.suit if event.overtaken is None else "overtook"
    return play.seat, icon, with_auto_note(tell(event, names), auto=moment.auto)


def _progress(view: View) -> str:
    """Counts the trick on show, which is the finished one until the next is led."""
    played = {play.seat for play in view.trick.plays} if view.trick else set()
    left = max(size + (seat in played) for seat, size in enumerate(view.hand_sizes))
    done = sum(view.tricks)
    number = max(1, done + bool(view.trick))
    return _("Trick %(number)d of %(tricks)d") % {"number": number, "tricks": done + left}


@cached_by_language(16)
def _statuses(totals: tuple[int, ...], tricks: tuple[int, ...]) -> tuple[str, ...]:
    """From the second round on, the tricks of the whole match so far."""
    # Translators: A player's tricks in all rounds so far. It has little room.
    words = _("%(tricks)d in match") if any(totals) else ""
    return tuple(words % {"tricks": sum(won)} for won in zip(totals, tricks, strict=True))


def _holding(view: View, seat: int) -> Region:
    hand = view.hand if seat == view.seat else None
    shown = view.shown[seat] if view.shown and seat != view.seat else None
    counts = view.tokens[seat], view.hand_sizes[seat], view.tricks[seat]
    return _holding_of(seat, *counts, hand, shown, view.shown_are_played)


@cached_by_language(1024)
def _holding_of(
    seat: int, tokens: int, held: int, won: int, hand: Cards, shown: Cards, are_played: bool
) -> Region:
    return region(
        "boink/holding.html",
        seat=seat,
        tokens=tokens,
        tokens_label=ngettext("%(count)d token", "%(count)d tokens", tokens) % {"count": tokens},
        held=held,
        held_label=ngettext("%(count)d card", "%(count)d cards", held) % {"count": held},
        won=won,
        won_label=ngettext("%(count)d trick", "%(count)d tricks", won) % {"count": won},
        hand=hand,
        shown=shown,
        are_played=are_played,
    )


@lru_cache(maxsize=16)  # Every seat sees the same.
def _trick_on_show(trick: Trick | None, last: Trick | None, seats: int) -> tuple[Region, ...]:
    """A finished trick lies there until the next is led."""
    return tuple(_played(trick or last, seat, WINNING if trick else WON) for seat in range(seats))


def _played(trick: Trick | None, seat: int, best_fate: str) -> Region:
    play = next((each for each in trick.plays if each.seat == seat), None) if trick else None
    fate = ""
    if trick and play == trick.winning:
        fate = best_fate
    elif trick and play == trick.plays[0]:
        fate = LED
    is_high = trick is not None and play == trick.high
    return region("boink/played.html", seat=seat, play=play, fate=fate, is_high=is_high)
