"""A match is live or slow, and its timer says which."""

DAY = 24 * 3600
SLOW_FROM = DAY


def is_slow(timer: int) -> bool:
    return timer >= SLOW_FROM
