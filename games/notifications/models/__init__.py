from games.notifications.models.notification import Notification
from games.notifications.models.preferences import Choice, Preferences, Way
from games.notifications.models.push import PushKey, PushSubscription

__all__ = ["Choice", "Notification", "Preferences", "PushKey", "PushSubscription", "Way"]
