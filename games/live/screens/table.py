"""The screen during a match: the game's board, in the frame that all games share."""

from functools import partial
from itertools import starmap

from games.engine.acts import Act
from games.engine.board import Board, Scene, button
from games.engine.parts import Part, group, part, shared, text
from games.engine.table import Table
from games.live.screens.chat import chat, warnings
from games.live.screens.look import Look, guide
from games.live.screens.menu import menu
from games.live.screens.result import result, score_sheet
from games.live.screens.seating import seating
from games.models import Room


def table_screen(look: Look, table: Table) -> tuple[Part, float | None]:
    match, seat = table.match, look.seat
    frozen = _why_frozen(look, table)
    history = partial(table.moments, seat)
    scene = Scene(table.view(seat), history, look.names, match.totals, look.now, frozen, look.gap)
    board = table.game.artist.board(scene)
    waiting = table.waiting_for if match.in_round and not table.paused else ()
    own, rivals = seating(board, look.room.players, seat, waiting, _absences(look, table))
    is_lesson = look.room.kind == Room.Kind.LESSON
    screen = part(
        "screen",
        "games/table/table.html",
        game=table.game,
        match_id=look.room.match_id,
        code=look.room.code,
        offers_hint=seat is not None and len(table.bots) == match.seats - 1 and not is_lesson,
        rival_count=len(rivals.items),
        progress=text("progress", _progress(table, board) + " · Rated" * table.stakes.rated),
        rivals=rivals,
        ticker=_ticker(look, table, board),
        middle=board.middle,
        prompt=part(
            "prompt",
            "games/table/prompt.html",
            text=frozen or board.prompt,
            paused=table.paused,
            yours=seat in waiting and not frozen,
        ),
        timer=_timer(table.deadline, table.time_left, table.allowance),
        own=own,
        actions=_actions(look, table, board),
        happened=group("lines", "lines", starmap(_line, board.happened)),
        result=result(look, table, board),
        **_surroundings(look, table),
    )
    return screen, board.expires


def _surroundings(look: Look, table: Table) -> dict[str, Part]:
    """The parts that an ordinary move doesn't touch, built again only when they may differ."""
    match, kept = table.match, look.kept
    reasons = (
        look.away,
        len(look.penalties),
        table.stand_ins,
        table.paused,
        table.over,
        table.stakes.rated,
    )
    key = (look.room, *reasons, len(match.shuffles), len(match.scores))
    if kept.key != key:
        kept.key = key
        kept.parts = {
            "scores": score_sheet(look, table),
            "menu": menu(look, table),
            "chat": chat(look),
            "warnings": warnings(look),
            "guide": guide(table.game),
        }
    return kept.parts


@shared
def _line(number: int, words: str) -> Part:
    return part(f"line-{number}", "games/table/line.html", text=words)


def _why_frozen(look: Look, table: Table) -> str | None:
    if table.over:
        return "The match is over"
    if table.paused:
        return f"Paused by {'a moderator' if look.room.is_held else 'the host'}"
    return "A bot is playing for you" if look.seat in table.stand_ins else None


def _progress(table: Table, board: Board) -> str:
    dealt, rounds = len(table.match.shuffles), table.match.rounds
    if board.progress:
        return board.progress if rounds == 1 else f"{board.progress} · Round {dealt}/{rounds}"
    return f"Round {dealt} of {rounds}"


def _absences(look: Look, table: Table) -> dict[int, str]:
    away = (seat for seat, who in enumerate(look.room.players) if who.user_id in look.away)
    return dict.fromkeys(away, "away") | dict.fromkeys(table.stand_ins, "stand-in")


def _ticker(look: Look, table: Table, board: Board) -> Part:
    if look.room.kind != Room.Kind.LESSON or table.over:
        return _latest(board.latest or table.game.goal)
    beat = table.script[0] if table.script else None
    return part(
        "ticker",
        "games/table/tip.html",
        code=look.room.code,
        text=beat.say if beat else table.game.lesson.afterwards,
        point=beat.point if beat else "",
    )


@shared
def _latest(words: str) -> Part:
    return part("ticker", "games/table/ticker.html", latest=text("latest", words))


@shared
def _timer(deadline: float | None, left: float | None, total: float | None) -> Part:
    return part(
        "timer",
        "games/table/timer.html",
        deadline=None if deadline is None else f"{deadline:.2f}",
        left=None if left is None else round(left),
        total=total,
    )


def _actions(look: Look, table: Table, board: Board) -> Part:
    if table.paused and look.is_host and not look.room.is_held:
        return part("actions", "games/table/resume.html", code=look.room.code)
    if look.seat is None:
        is_queued = look.user_id in look.room.queue
        return part(
            "actions", "games/table/watching.html", code=look.room.code, is_queued=is_queued
        )
    if look.seat in table.stand_ins:
        back = button("act-back", "I’m back", Act.BACK, look="primary")
        return group("actions", "actions", [back])
    return board.actions
