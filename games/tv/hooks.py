from django.conf import settings

from config.runtime.scheduler import Every
from games.tv.services import access, tending
from games.tv.sockets import PREFIX, application, connected_ids

room_flags = access.flags
schedule = [Every(2 * settings.TABLE_POLL_SECONDS, lambda: tending.tend(connected_ids()))]
sockets = PREFIX, application
