import asyncio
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
    is_busy, release = threading.Event(), threading.Event()
    work = pool(lambda: is_busy.set() or release.wait())
    threading.Thread(target=asyncio.run, args=[work]).start()
    try:
        assert is_busy.wait(15)
        yield
    finally:
        release.set()
