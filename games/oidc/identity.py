"""Who a provider says that someone is."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Identity:
    subject: str
    names: list[str]
    email: str
    is_email_verified: bool
    is_fresh: bool  # They have just proved it, and weren't just remembered.
