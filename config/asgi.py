import os

import django
from channels.routing import ProtocolTypeRouter

from config.handler import PacedHandler
from config.headers import HeaderMiddleware
from config.proxies import UndeclaredProxyGuard
from config.static_files import collect_static_files
from games.management.locks import hold_while_serving

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

hold_while_serving()
collect_static_files()  # Before the middleware lists them.
http = PacedHandler()

# These import models, so they wait until Django is set up.
from games.api.routing import websocket  # noqa: E402
from games.live.hub import hub  # noqa: E402
from games.tournaments import director  # noqa: E402

hub.chores.append(director.run)

application = HeaderMiddleware(
    ProtocolTypeRouter({"http": http, "websocket": UndeclaredProxyGuard(websocket)})
)
