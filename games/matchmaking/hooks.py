from django.conf import settings

from config.runtime.scheduler import Every
from games.matchmaking.services import tickets
from games.matchmaking.services.watches import QUEUE

schedule = [Every(settings.TABLE_POLL_SECONDS, tickets.move_on)]
watches = [QUEUE]
