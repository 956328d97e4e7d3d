import time


def until(condition, seconds=15, every=0.01):
    """Poll until the condition holds, and return its value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "Timed out waiting for a condition."
        time.sleep(every)
    return value
