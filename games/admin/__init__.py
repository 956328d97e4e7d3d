from accounts.admin import invitations
from games.admin import bots, matches, reports, rooms

__all__ = ["bots", "invitations", "matches", "reports", "rooms"]
