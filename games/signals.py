"""Signals that the core sends to the features, none of which it may import."""

from django.dispatch import Signal

# Sent with `match` and the `users` who have been dealt into it, or have taken a seat in it since.
# Its room is locked.
players_seated = Signal()

# A `player` is about to be removed from a match in play, or to have their seat given away.
player_unseated = Signal()

# Sent once with `match` and its `players`, whose totals and places are written by then. That is
# inside the transaction of the match's last entry, so a receiver must be quick, and must not fail.
match_ended = Signal()

# Sent with `match`, still in play, before staff take a seat in it or end it. Its room is locked.
staff_stepped_in = Signal()

# Sent with `match`, in the transaction that has just made it void.
match_voided = Signal()

# Sent with `match_id` and its `table` in the transaction that stores entries of a slow match.
slow_table_moved = Signal()

# Sent with `room_id` when someone has said yes or no to an invitation to it.
invitation_answered = Signal()

# Sent with `users` before those people's rooms are changed. Clubs and tournaments lock rooms while
# they hold their own lock, so they take that first. The other order could deadlock.
rooms_changing = Signal()

# Sent with a `room` that was opened for nobody, and the `host` who is first in. The room is locked.
room_claimed = Signal()

# Sent with `room` and its `host`, who has just started `room.match`. The room is locked.
match_started = Signal()

# Sent with `room` when its host's role has passed to someone else. The room is locked.
host_changed = Signal()

# Sent with `room`, `user` and whether a rematch is now `wanted` by them. The room is locked.
rematch_asked = Signal()

# Sent with `review`, in the transaction that stores its last round.
review_finished = Signal()

# Sent with `report` and its `moderator`, in the transaction that gives it an outcome.
report_resolved = Signal()

# Sent with `request` and `user` when a guest or an account has fetched a page, or a part of one.
page_shown = Signal()
