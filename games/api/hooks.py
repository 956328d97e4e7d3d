from config.runtime.error_pages import API_PATH
from games.api import routing
from games.api.services import ladder
from games.api.sockets import dealer
from games.api.sockets.invitations import switchboard

admin_menu = {"site": ["Token"]}
loops = [switchboard.run, dealer.run]
on_site_news = switchboard.hurry
room_kind = ladder.ROOM_KIND
sockets = API_PATH, routing.application
