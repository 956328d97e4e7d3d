import errno
import socket
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from daphne.server import Server
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection

from accounts.models import SiteSwitches
from config.runtime.hooks import Hook
from config.runtime.locks import hold_while_serving
from config.runtime.network import lan_addresses
from config.runtime.open_files import allow_many_sockets
from config.runtime.preparation import prepare
from config.runtime.server import collector
from config.runtime.server.daphne_server import TableServer
from games import background

EVERY_ADDRESS = ("0.0.0.0", "::")
# The event loop lets go of the interpreter at every send. By default it would then wait 5 ms to get
# it back from a thread that is computing.
SWITCH_SECONDS = 0.001
# From the site's address to a line for its host, if there is something to say.
START_NOTES = Hook[Callable[[str], str | None]]("start_note")


class Command(BaseCommand):
    help = "Migrate, prepare static files and run the site."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in")
        parser.add_argument("--port", type=int, default=8000, help="0 picks a free one")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        with _bind(host, port) as listener:
            hold_while_serving()
            self._serve(listener, host)

    def _serve(self, listener: socket.socket, host: str) -> None:
        port = listener.getsockname()[1]
        prepare()
        SiteSwitches.refresh_site_name()
        allow_many_sockets()
        shared = [f"http://{ip}:{port}" for ip in lan_addresses()] if host in EVERY_ADDRESS else []
        banner = _banner(host, port, shared)
        connection.close()

        def on_ready() -> None:
            background.start()
            collector.take_over()
            sys.setswitchinterval(SWITCH_SECONDS)
            self.stdout.write(banner)
            self.stdout.flush()

        server: Server = TableServer(listener, lan_url=next(iter(shared), None), on_ready=on_ready)
        server.run()
        background.worker.stop()


def _bind(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    if not 0 <= port <= 65535:
        raise CommandError("A port is a number from 0 to 65535.")
    try:
        return socket.create_server(
            (host, port), family=family, backlog=1024, dualstack_ipv6=host == "::"
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is already in use. Stop what is using it, or choose another: "
                f"make run PORT={port + 1}, or serve --port {port + 1}."
            ) from None
        raise CommandError(f"Can't listen on {host}, port {port}: {error.strerror}.") from None


def _banner(host: str, port: int, shared: list[str]) -> str:
    name = "localhost" if host in EVERY_ADDRESS else f"[{host}]" if ":" in host else host
    origin = f"http://{name}:{port}"
    lines = [f"BOYO & Boink is running at {origin}/"]
    if settings.SITE_URL:
        lines.append(f"Its public address is {settings.SITE_URL}/")
    elif shared:
        lines += [f"Phones on this network can open {url}/" for url in shared]
    elif host in ("127.0.0.1", "localhost", "::1"):
        lines.append("Only this computer can reach it. To let phones in, use host 0.0.0.0.")
    program = "boyoboink" if settings.INSTALLED else f"{sys.executable} {Path(sys.argv[0])}"
    lines += [
        f"Data is kept in {settings.DATA_DIR}",
        f"To make an admin, run: {program} createsuperuser",
        *filter(None, (note(settings.SITE_URL or origin) for note in START_NOTES)),
        "Press Ctrl+C to stop.",
    ]
    return "\n".join(lines)
