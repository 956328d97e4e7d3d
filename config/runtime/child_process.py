"""Runs a job in a process that never outlives the command, however that is stopped."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from multiprocessing.connection import Connection
from types import FrameType

from django.core.management import CommandError

GRACE_SECONDS = 5  # To roll back and clear up. A transaction that is killed is lost all the same.

_STOPS = (signal.SIGINT, signal.SIGTERM)


def run(job: Callable[[], None]) -> None:
    """Run the job in a forked process on Linux. Elsewhere forking is unsafe, so run it here."""
    # A container's first process ignores any signal that it has no handler for.
    before = {stop: signal.signal(stop, _raise_interrupt) for stop in _STOPS}
    try:
        if sys.platform == "linux":
            _run_forked(job)
        else:
            job()
    except KeyboardInterrupt:
        raise CommandError("Stopped before the site was ready. Start it again to go on.") from None
    finally:
        for stop, handler in before.items():
            signal.signal(stop, handler)


def _raise_interrupt(number: int, frame: FrameType | None) -> None:
    """Treat a signal as Ctrl+C, which has psycopg cancel its query and subprocess end its child."""
    for stop in _STOPS:
        signal.signal(stop, signal.SIG_IGN)  # systemd and a terminal signal both processes.
    raise KeyboardInterrupt


def _run_forked(job: Callable[[], None]) -> None:
    context = multiprocessing.get_context("fork")
    refusals, sender = context.Pipe(duplex=False)
    child = context.Process(target=_work, args=(job, sender))
    child.start()
    try:
        child.join()
    finally:
        child.terminate()
        child.join(GRACE_SECONDS)
        child.kill()
        child.join()
    if refusals.poll():
        raise CommandError(refusals.recv())
    if child.exitcode:
        raise CommandError("The site could not be made ready.")


def _work(job: Callable[[], None], refusals: "Connection[str, str]") -> None:
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    try:
        job()
    except CommandError as error:
        refusals.send(str(error)[:4000])  # More could fill the pipe, which is read only afterwards.
    except KeyboardInterrupt:
        sys.exit(1)


def _stop_with_parent() -> None:
    """Exit if the parent is killed, as this process holds the parent's port and locks."""
    if parent := multiprocessing.parent_process():
        parent.join()
    signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGTERM)
    threading.Event().wait(GRACE_SECONDS)
    os._exit(1)
