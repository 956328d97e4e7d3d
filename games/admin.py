import games.bots.admin
import games.moderation.admin  # noqa: F401
