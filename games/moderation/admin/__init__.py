from games.moderation.admin import matches, reports, rooms

__all__ = ["matches", "reports", "rooms"]
