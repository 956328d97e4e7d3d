"""How other apps hear of changes to accounts, as this app imports none of them."""

from django.dispatch import Signal

# A guest signed in to an account. Sent with `guest` and `user`, before the guest is deleted.
guest_signed_in = Signal()

# An account is about to be deleted, so its bans must move to a placeholder user. Sent with `user`
# and `get_placeholder`, which creates that user when it is first called.
bans_carried_over = Signal()

# An account is about to be deleted, so copies of its names must be erased. Sent with `user` and
# its `aliases`.
names_erased = Signal()

# Someone is deciding whether to leave for good. Sent with `user`. A receiver returns a list of
# sentences, about whatever else that would do.
considering_leaving = Signal()

# A guest is changing their nickname. Sent with `user` and `name`. A receiver may refuse, with
# `ValidationError`, if they would pass for someone beside them.
choosing_nickname = Signal()

# One of a user's devices is being signed out from another. Sent with `user` and `session_key`.
device_signed_out = Signal()

# Each of these is sent with `user`.
user_changed = Signal()  # Their name, their avatar or their sanctions.
password_changed = Signal()
user_banned = Signal()  # Also with `moderator`. A receiver may refuse, with `PermissionDenied`.
user_leaving = Signal()  # For good: a guest's last device signs out, or an account is deleted.
guest_expired = Signal()  # Their session ran out long ago, and they are about to be deleted.
