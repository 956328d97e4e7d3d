import asyncio
import json
from dataclasses import fields
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from config.runtime.open_files import allow_many_sockets
from games.bench import crowds, slow
from games.bench.run import Load, measure
from games.bench.servers import running_site
from games.bench.strains import STRAINS

_LABELS = {
    "moves": "Moves played",
    "cpu_ms_per_move": "Server CPU a move (ms)",
    "p50_ms": "Latency, p50 (ms)",
    "p99_ms": "Latency, p99 (ms)",
    "bytes_per_move_per_client": "Bytes a move for each client",
    "wire_bytes_per_move_per_client": "The same on the wire",
    "rss_mb": "Server memory (MB)",
}


class Command(BaseCommand):
    help = "Start a throwaway server, play real moves on it over real sockets, and measure it."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("--json", action="store_true", help="print the figures as one line of JSON")
        add("--tables", type=int, default=Load.tables, help="four-seat tables in play")
        add("--rate", type=int, default=Load.rate, help="moves a second, over all tables")
        add("--seconds", type=int, default=Load.seconds, help="how long to measure")
        add("--warm-up", type=int, default=Load.warm_up, help="moves to play before measuring")
        add("--idle", type=int, default=Load.idle, help="sockets to open before reading memory")
        add("--heartbeat", action="store_true", help="quiet sockets ping, as real pages do")
        add("--experts", type=int, default=0, help="tables of expert bots, and the coach, at work")
        add("--languages", type=int, default=1, choices=range(1, 5), help="read at each table")
        add("--processes", type=int, default=1, help="servers to spread the sockets over")
        add("--by-room", action="store_true", help="send each room's sockets to one process")
        add("--restart", action="store_true", help="then kill the servers, and time the return")
        strains = [*STRAINS, *crowds.names(), *slow.USUAL_MATCHES]
        add("--strain", choices=strains, help="then play on while this is done to the site")
        add("--crowd", type=int, help="people in a strain that has a crowd or open pages")
        add("--crowd-seconds", type=int, help="the time over which a crowd arrives")
        add("--slow-matches", type=int, default=0, help="how many, for a strain of slow matches")
        add("--database-url", help="a PostgreSQL database to fill with test matches")
        add("--redis-url", help="a Redis server to go with it")

    def handle(self, *args: Any, processes: int, **options: Any) -> None:
        load = Load(**{field.name: options[field.name] for field in fields(Load)})
        given = {"DATABASE_URL": options["database_url"], "REDIS_URL": options["redis_url"]}
        services = {name: url for name, url in given.items() if url}
        if min(load.tables, load.rate, load.seconds, processes) < 1:
            raise CommandError("Tables, rate, seconds and processes must each be at least 1.")
        if processes > 1 and len(services) < len(given):
            raise CommandError("Several processes need --database-url and --redis-url.")
        allow_many_sockets()
        with running_site(processes, services, by_room=options["by_room"]) as site:
            figures = asyncio.run(measure(site, load))
        if options["json"]:
            self.stdout.write(json.dumps(figures))
        else:
            for key, figure in figures.items():
                label = _LABELS.get(key) or key.replace("_", " ").capitalize()
                self.stdout.write(f"{label:<30}{figure:>8}")
