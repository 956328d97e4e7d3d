"""Who could know a deal without having been dealt it."""

from collections.abc import Callable
from datetime import datetime

from accounts.models import User
from config.runtime.hooks import Hook

# The latest moment of which someone has been given every seed, as a backup gives them, if any.
SEEDS_SEEN = Hook[Callable[[User], datetime | None]]("seeds_seen")
