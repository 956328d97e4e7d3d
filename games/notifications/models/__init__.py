from games.notifications.models.notification import Notification
from games.notifications.models.push import PushKey, PushSubscription

__all__ = ["Notification", "PushKey", "PushSubscription"]
