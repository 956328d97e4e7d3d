from config.runtime.scheduler import Every
from games.handoff import services

schedule = [Every(3600, services.forget_old, first_after=180)]
watches = [services.WATCH]
