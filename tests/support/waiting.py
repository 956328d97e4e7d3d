import time


def until(condition, seconds=15):
    """Poll until the condition holds, and return its value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "Timed out waiting for a condition."
        time.sleep(0.01)
    return value
