import os
from typing import Any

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

# These import models, so they wait until Django is set up.
from games import background  # noqa: E402
from games.live.routing import websocket  # noqa: E402

_site = HeaderMiddleware(
    ProtocolTypeRouter({"http": http, "websocket": UndeclaredProxyGuard(websocket)})
)


async def application(scope: Any, receive: Any, send: Any) -> None:
    background.start()
    await _site(scope, receive, send)
