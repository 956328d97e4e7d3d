"""How tournaments hear of changes to clubs, as this package imports none of theirs."""

from django.dispatch import Signal

member_left = Signal()  # With `member`, whether they went or were removed.
club_closed = Signal()  # With `club`.
