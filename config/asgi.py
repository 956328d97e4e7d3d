import os
from contextlib import ExitStack

import django
from channels.routing import ProtocolTypeRouter

from config.handler import PacedHandler
from config.static_files import collect_static_files
from games.management.locks import data_in_use

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

# Whichever server this is, `restore` must not swap the database from under it.
_until_exit = ExitStack()
_until_exit.enter_context(data_in_use(alone=False))

collect_static_files()  # Before the middleware lists them.
http = PacedHandler()

# These import models, so they wait until Django is set up.
from games.api.routing import websocket  # noqa: E402
from games.live.hub import hub  # noqa: E402
from games.tournaments import director  # noqa: E402

hub.chores.append(director.run)

application = ProtocolTypeRouter({"http": http, "websocket": websocket})
