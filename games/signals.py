"""How the packages that arrange matches hear of them, as the services import none of those."""

from django.dispatch import Signal

# Sent once with `match` and its `players`, whose totals and places are written by then. That is
# inside the transaction of the match's last entry, so a receiver must be quick, and must not fail.
match_ended = Signal()
