"""How other apps hear of changes to accounts, as this app imports none of them."""

from django.dispatch import Signal

# A guest signed in to an account. Sent with `guest` and `user`, before the guest is deleted.
guest_signed_in = Signal()

# A user's name or standing changed, so anything open on their behalf is out of date.
# Sent with `user`.
user_changed = Signal()
