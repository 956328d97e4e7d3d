"""Worker processes for thinking, so that no search ever holds up a table. No Django here."""

import multiprocessing
import os
import pickle
import signal
import threading
from bisect import bisect_left
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from functools import cache
from random import Random
from statistics import fmean
from typing import Any, ParamSpec, TypeVar

from msgspec.structs import replace

from games.catalog import GAMES
from games.engine import analysis, arena, coach
from games.engine.bots import Bot, Traits
from games.engine.moves import Move
from games.engine.opponents import lead
from games.engine.record import Record

P = ParamSpec("P")
T = TypeVar("T")

SEARCH_SECONDS = 5  # After this, the bot's quick move is played instead.
SCOUTING_DEALS = 24


class Pool:
    """Started on first use, and again after a worker dies."""

    def __init__(self, size: int, niceness: int) -> None:
        self._size, self._niceness = size, niceness
        self._executor: ProcessPoolExecutor | None = None
        self._lock = threading.Lock()

    def submit(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        with self._lock:
            try:
                return self._running().submit(job, *args, **kwargs)
            except BrokenExecutor:
                self._executor = None
                return self._running().submit(job, *args, **kwargs)

    def _running(self) -> ProcessPoolExecutor:
        # A forked worker would inherit the server's port, and hold it after the server is killed.
        spawn = multiprocessing.get_context("spawn")
        self._executor = self._executor or ProcessPoolExecutor(
            self._size, spawn, initializer=_start_worker, initargs=(self._niceness,)
        )
        return self._executor


def _start_worker(niceness: int) -> None:
    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server to handle.
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=exit_with_parent, daemon=True).start()


# Apart, so that a live bot never queues behind a review or a trial.
searches = Pool(size=min(4, max(1, (os.cpu_count() or 1) - 1)), niceness=5)
unwatched_searches = Pool(size=1, niceness=15)  # For tables of bots, which never stop to think.
long_jobs = Pool(size=1, niceness=15)


def search(
    bot: Bot[Any, Any], view: object, random: Random, pool: Pool = searches
) -> Future[Move | None]:
    # Pickled now, as the bot will witness more events before the pool gets round to it.
    return pool.submit(_choose, pickle.dumps((bot, view, random)))


def _choose(question: bytes) -> Move | None:
    bot, view, random = pickle.loads(question)
    move: Move | None = bot.choose(view, random)
    return move


def review_round(record: Record, seat: int, index: int) -> coach.Assessment:
    return analysis.review_round(record, GAMES, seat, index)


def try_deal(game_key: str, traits: Traits, rounds: int, against: str, deal: int) -> float:
    """A bot's share of one deal, played from every seat against three of a shipped opponent."""
    game = GAMES[game_key]
    rival = game.roster.named(against)
    assert rival
    return next(
        arena.contest(game, traits, rival.traits, 1, deal, options={"rounds": rounds})
    ).share


def nearest_rival(game_key: str, traits: Traits, rounds: int) -> str:
    """The shipped opponent against which a bot's share is nearest to fair.

    Styles blur a lopsided contest, so a close one says most. Searches are left out on both sides,
    to keep this quick.
    """
    quick = replace(traits, playouts=0)
    shipped = GAMES[game_key].roster.opponents
    names = [each.name for each in shipped if not each.traits.searches]

    @cache
    def lag_behind(name: str) -> float:
        deals = range(-SCOUTING_DEALS, 0)  # Not the trial's own.
        return -lead(fmean(try_deal(game_key, quick, rounds, name, deal) for deal in deals))

    above = bisect_left(names, 0.0, key=lag_behind)
    return min(names[max(above - 1, 0) : above + 1], key=lambda name: abs(lag_behind(name)))
