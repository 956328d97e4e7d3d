"""Signals that the core sends to the features, none of which it may import."""

from django.dispatch import Signal

# Sent with `match` and the `users` who have been dealt into it, or have taken a seat in it since.
# Its room is locked.
players_seated = Signal()

# Sent once with `match` and its `players`, whose totals and places are written by then. That is
# inside the transaction of the match's last entry, so a receiver must be quick, and must not fail.
match_ended = Signal()

# Sent with `users` before those people's rooms are changed. Clubs and tournaments lock rooms while
# they hold their own lock, so they take that first. The other order could deadlock.
rooms_changing = Signal()
