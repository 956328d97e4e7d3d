import os

import django
from channels.routing import ProtocolTypeRouter

from config.runtime.handler import PacedHandler
from config.runtime.headers import HeaderMiddleware
from config.runtime.locks import hold_while_serving
from config.runtime.proxies import UndeclaredProxyGuard
from config.runtime.static_files import collect_static_files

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
