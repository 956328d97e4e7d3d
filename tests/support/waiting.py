import threading
import time
from contextlib import contextmanager


def until(condition, seconds=15, every=0.01):
    """Poll until the condition holds, and return its value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "Timed out waiting for a condition."
        time.sleep(every)
    return value


@contextmanager
def held_up(pool):
    """Keeps the one thread of `database.read` or `database.write` busy."""
    release = threading.Event()
    pool._threads.submit(release.wait)
    try:
        yield
    finally:
        release.set()
