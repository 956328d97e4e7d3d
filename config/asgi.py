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

# This imports models, so it waits until Django is set up.
from games.live.routing import websocket  # noqa: E402

application = HeaderMiddleware(
    ProtocolTypeRouter({"http": http, "websocket": UndeclaredProxyGuard(websocket)})
)
