"""For servers in processes of their own, whose days a test makes pass."""

from tests.support.fast_settings import *  # noqa: F403

TABLE_CLOCK = "tests.support.clocks.JumpingClock"
