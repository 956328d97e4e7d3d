"""The lapses that a BOYO bot can be given. Each is one that people have, and can be played on."""

from games.boyo.bots.grades import GRADE
from games.boyo.bots.judgement import Judgement
from games.engine.bots import Habit
from games.engine.moves import Move
from games.engine.text import gettext_noop

KEEPS_DRAWS, CALLS_EARLY, MISSES_TAPS = "keeps_draws", "calls_early", "misses_taps"
FORGETS_SWAPS, TAKES_DISCARDS = "forgets_swaps", "takes_discards"

HABITS = {
    KEEPS_DRAWS: Habit(
        gettext_noop("Keeps what it draws"),
        gettext_noop("Keeps cards just because they are new, and throws good ones away for you."),
    ),
    CALLS_EARLY: Habit(
        gettext_noop("Calls too soon"),
        gettext_noop("Calls BOYO far too soon. Get rid of your high cards quickly."),
    ),
    MISSES_TAPS: Habit(
        gettext_noop("Misses taps"),
        gettext_noop("Daydreams and misses taps, so a long round suits you."),
    ),
    FORGETS_SWAPS: Habit(
        gettext_noop("Forgets a card after a swap"),
        gettext_noop("Forgets cards it has just swapped in. Watch for low ones coming back out."),
    ),
    TAKES_DISCARDS: Habit(
        gettext_noop("Takes any better discard"),
        gettext_noop("Takes any discard that helps a little, so you can learn its hand."),
    ),
}

EARLIEST_LAP = 3  # So that everyone has had a few turns before a hasty call.
HASTY_TOTAL = 18


def habitual_move(habit: str, judgement: Judgement) -> Move | None:
    """What the habit makes of this turn, if it has a say. Lapses of memory are the player's."""
    view, seat = judgement.view, judgement.seat
    if habit == KEEPS_DRAWS and view.may("swap"):
        return judgement.free_peek() or _best(judgement, "swap")
    if habit == CALLS_EARLY and view.may("call") and view.may("end_turn"):
        is_time = view.turns // len(view.spots) >= EARLIEST_LAP
        return Move("call", seat) if is_time and judgement.total(seat) <= HASTY_TOTAL else None
    if habit == TAKES_DISCARDS and view.may("take") and judgement.mine:
        worst = max(judgement.mine, key=judgement.expected)
        helps = judgement.grading.points[GRADE[view.discard]] < judgement.expected(worst)
        return Move("take", *worst) if helps else None
    return None


def _best(judgement: Judgement, do: str) -> Move | None:
    return next((move for move in judgement.choices() if move.do == do), None)
