from games.admin import bots, invitations, matches, reports, rooms

__all__ = ["bots", "invitations", "matches", "reports", "rooms"]
