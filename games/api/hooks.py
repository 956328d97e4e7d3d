from django.conf import settings

from config.runtime.error_pages import API_PATH
from config.runtime.scheduler import Every
from games.api import routing
from games.api.services import invitations, ladder
from games.api.sockets.invitations import dispatcher

admin_menu = {"site": ["Token"]}
on_poll = dispatcher.run_soon
room_kind = ladder.ROOM_KIND
schedule = [
    Every(5 * settings.TABLE_POLL_SECONDS, each, first_after=5 * settings.TABLE_POLL_SECONDS)
    for each in (
        invitations.release_idle,
        invitations.release_shut_out,
        ladder.clear_up,
        ladder.deal_if_due,
    )
]
sockets = API_PATH, routing.application
