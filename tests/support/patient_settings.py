"""The real settings and the real clock, for servers in processes of their own."""

from config.settings import *  # noqa: F403

TABLE_LAG_LIMIT = PAGE_WAIT_LIMIT = 60  # A busy test machine is not a full site.
