"""The real settings, for servers in processes of their own, with bots and timers sped up."""

from config.settings import *  # noqa: F403

TABLE_CLOCK = "tests.support.clocks.FastClock"
TABLE_POLL_SECONDS = 0.4
TABLE_LAG_LIMIT = PAGE_WAIT_LIMIT = 60  # A busy test machine is not a full site.
