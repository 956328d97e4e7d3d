"""The screen during a match: the game's board, in the layout that all games share."""

from functools import lru_cache, partial

from msgspec import Struct

from games.engine import playback
from games.engine.acts import Act
from games.engine.game import chapter_after
from games.engine.lesson import LEARNER
from games.engine.playback import Perspective
from games.engine.table import Table
from games.engine.text import gettext_noop
from games.language import cached_by_language, translate
from games.language import gettext as _
from games.matches.seats import plates
from games.person import GUEST
from games.rooms.screens.result import result, score_sheet
from games.rooms.screens.viewer import Viewer
from games.screens.board import Board, Button, Scene
from games.screens.house_rules import HouseRules
from games.screens.presenters import presenter_of
from games.screens.regions import Region, Screen, region

_BACK = Button("act-back", gettext_noop("I’m back"), Act.BACK, look="primary")
_PLAY_ON = Button("act-play-on", gettext_noop("Play on"), Act.CONTINUE, look="primary")


class _Public(Struct, frozen=True):
    """What is the same on every screen, and so is worked out once for a move."""

    totals: tuple[int, ...]
    on_turn: tuple[int, ...]
    timer: Region


@lru_cache(maxsize=8)
def _public(table: Table) -> _Public:
    return _Public(
        table.match.totals,
        table.waiting_for if table.match.in_round and not table.paused else (),
        region(
            "rooms/play.html#timer",
            deadline=table.deadline,
            left=table.time_left,
            total=table.allowance,
        ),
    )


def table_screen(viewer: Viewer, table: Table) -> Screen:
    room, seat = viewer.room, viewer.seat
    is_alone = seat is not None and len(table.bots) == table.match.seats - 1
    rules = HouseRules.of(table.game, table.match.options, is_slow=table.is_slow)
    layout = region(
        "rooms/table.html",
        game=table.game,
        rules=rules,
        match_id=room.match_id,
        code=room.code,
        players=room.players,
        own=seat,
        flags=room.flags,
        zooms=presenter_of(table.game.key).ZOOMS,
        offers_hint=is_alone and not room.chapter and (bool(room.origin) or not room.is_unaided),
    )
    regions, board = play_regions(viewer, table)
    regions |= {
        "result": result(viewer, table, board),
        "score-sheet": score_sheet(viewer, table),
        "guide-body": rules.guide,
        "menu-body": _menu(viewer, table),
    }
    return Screen(layout, regions, board.expires)


def play_regions(viewer: Viewer, table: Table) -> tuple[dict[str, Region], Board]:
    """All that a move can change in the middle of a round."""
    room, seat, public = viewer.room, viewer.seat, _public(table)
    view, frozen = _view(viewer, table), _why_frozen(viewer, table)
    history = partial(table.moments, seat)
    scene = Scene(view, history, viewer.names, public.totals, viewer.now, frozen, viewer.gap)
    board = presenter_of(table.game.key).board(scene)
    regions = board.regions | plates(table, board, room.players, _absences(viewer, table))
    regions |= {
        "progress": _progress(table, board.progress),
        "ticker": _tip(viewer, table) if room.chapter and not table.over else _ticker(table, board),
        "prompt": region(
            "rooms/play.html#prompt",
            words=_(frozen) if frozen else _prompt(viewer, table, board),
            paused=table.paused,
            yours=seat in public.on_turn and not frozen,
        ),
        "timer": public.timer,
        "actions": _actions(viewer, table, board),
        "lines": region("rooms/play.html#lines", turns=board.happened, players=room.players),
    }
    return regions, board


def _view(viewer: Viewer, table: Table) -> object:
    if viewer.room.shows_seen and viewer.seat is not None:
        return playback.view(table, viewer.seat, Perspective.KNEW)
    return table.view(viewer.seat)


def _why_frozen(viewer: Viewer, table: Table) -> str | None:
    if table.over:
        return gettext_noop("The match is over")
    if table.paused and viewer.room.is_held:
        return gettext_noop("Paused by a moderator")
    if table.paused:
        return gettext_noop("Paused by the host")
    return gettext_noop("A bot is playing for you") if viewer.seat in table.stand_ins else None


def _is_kept_waiting(viewer: Viewer, table: Table) -> bool:
    """Whether the table waits for this player's first press, though it is not their turn."""
    return table.awaits_press and viewer.seat is not None and viewer.seat not in table.waiting_for


def _prompt(viewer: Viewer, table: Table, board: Board) -> str:
    return _("Nothing moves until you do") if _is_kept_waiting(viewer, table) else board.prompt


@cached_by_language(8)
def _progress(table: Table, game_words: str) -> Region:
    rounds = {"round": len(table.match.shuffles), "rounds": table.match.rounds}
    parts = [game_words or _("Round %(round)d of %(rounds)d") % rounds]
    if game_words and table.match.rounds > 1:
        parts.append(_("Round %(round)d/%(rounds)d") % rounds)
    if table.stakes.rated:
        parts.append(_("Rated"))
    return region("screens/board.html#progress", words=" · ".join(parts))


def _absences(viewer: Viewer, table: Table) -> dict[int, str]:
    # Being away is usual at a slow table.
    players = enumerate(viewer.room.players) if viewer.away and not table.is_slow else ()
    away = {seat: gettext_noop("away") for seat, who in players if who.user_id in viewer.away}
    return away | dict.fromkeys(table.stand_ins, gettext_noop("stand-in"))


def _ticker(table: Table, board: Board) -> Region:
    return region("screens/board.html#ticker", words=board.latest or translate(table.game.goal))


def _tip(viewer: Viewer, table: Table) -> Region:
    presenter, script, chapter = presenter_of(table.game.key), table.script, viewer.room.chapter
    is_learners = script and script[0].seat == LEARNER
    return region(
        "rooms/play.html#tip",
        code=viewer.room.code,
        words=presenter.CHAPTERS[chapter].tips[-1 - len(script)],
        is_done=not script,
        has_next=bool(chapter_after(table.game, chapter)),
        point=presenter.controls_for(script[0]) if is_learners else "",
    )


def _actions(viewer: Viewer, table: Table, board: Board) -> Region:
    room = viewer.room
    if table.paused and viewer.is_host and not room.is_held:
        return region("rooms/play.html#resume", code=room.code)
    if viewer.seat is None:
        is_queued = viewer.user_id in room.queue
        return region(
            "rooms/play.html#watching",
            code=room.code,
            is_queued=is_queued,
            was_away=viewer.user_id in room.passed_over,
            parent_path=room.parent_path,
            parent_label=room.kind.parent_label,
        )
    if viewer.seat in table.stand_ins:
        return region("screens/board.html#buttons", id="actions", buttons=(_BACK,))
    if table.is_slow and (table.paused or viewer.seat not in table.waiting_for):
        return region("rooms/play.html#between_turns", code=room.code)
    if _is_kept_waiting(viewer, table):
        buttons = (*board.out_of_turn, _PLAY_ON)
        return region("screens/board.html#buttons", id="actions", buttons=buttons)
    return board.actions


def _menu(viewer: Viewer, table: Table) -> Region:
    room, in_play, rated = viewer.room, not table.over, table.stakes.rated
    return region(
        "rooms/menu.html",
        code=room.code,
        origin=viewer.origin,
        parent_path=viewer.parent_path,
        parent_label=room.kind.parent_label,
        door=room.door if viewer.is_host else None,
        players=room.players,
        watchers=room.watchers,
        queue=room.queue,
        away=viewer.away,
        stand_ins=table.stand_ins,
        own_id=viewer.user_id,
        host_id=room.host_id,
        is_guest=room.members[viewer.user_id].tag == GUEST,
        sign_ups=room.sign_ups,
        is_playing=viewer.seat is not None and in_play,
        may_direct=viewer.is_host and in_play and not rated,
        may_resume=viewer.is_host and table.paused and not room.is_held,
        paused=table.paused,
        rated=rated,
        leaving_warning=room.kind.leaving_warning if room.is_unaided else "",
        timed=bool(table.timer),
        slow_game=table.game if table.is_slow else None,
        missed_a_turn=frozenset(table.timeouts) if table.is_slow else None,
        delegates=viewer.seat in table.delegated,
    )
