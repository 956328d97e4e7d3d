from django.conf import settings

from config.runtime.scheduler import Every
from games.matchmaking.services import tickets
from games.matchmaking.services.watches import QUEUE

bench_strains = {"queue": "games.matchmaking.strain.CROWD"}
schedule = [Every(settings.TABLE_POLL_SECONDS, tickets.move_on)]
watches = [QUEUE]
