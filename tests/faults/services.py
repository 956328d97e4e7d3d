"""Throwaway PostgreSQL, Redis and Caddy servers on free loopback ports, installed if need be."""

import atexit
import http.client
import os
import shutil
import signal
import socket
import ssl
import subprocess
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import psycopg
import redis

from tests.support.packages import program
from tests.support.servers import ROOT, free_port, manage
from tests.support.waiting import until


class Service:
    stop_signal = signal.SIGKILL
    launch = {}

    def __enter__(self):
        self.port, self.folder = free_port(), Path(tempfile.mkdtemp(prefix="boyoboink-"))
        self.set_up()
        self.start()
        return self

    def __exit__(self, *exception):
        self.kill()
        shutil.rmtree(self.folder)

    def set_up(self):
        pass

    def start(self):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "cwd": self.folder}
        self.process = subprocess.Popen(self.command(), **quiet, **self.launch)
        until(self.answers, seconds=60)

    def kill(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait()


class Postgres(Service):
    stop_signal = signal.SIGQUIT  # Its "immediate" shutdown: a crash, with recovery at next start.
    launch = {"user": "nobody"} if os.geteuid() == 0 else {}  # It refuses to run as root.

    def __init__(self, *, migrated=False):
        self.is_migrated = migrated

    @property
    def url(self):
        return f"postgresql://cards@127.0.0.1:{self.port}/postgres"

    def set_up(self):
        if self.launch:
            shutil.chown(self.folder, **self.launch)
        initdb = [program("initdb", "postgresql"), "-D", "data", "-U", "cards", "-A", "trust"]
        # The site needs pg_dump and its fellows too.
        if (programs := str(Path(initdb[0]).parent)) not in os.get_exec_path():
            os.environ["PATH"] = f"{programs}{os.pathsep}{os.environ['PATH']}"
        options = {"cwd": self.folder, "check": True, "capture_output": True, **self.launch}
        if self.is_migrated:
            subprocess.run(["cp", "-a", _migrated_cluster(), "data"], **options)
        else:
            subprocess.run([*initdb, "-E", "UTF8", "--no-locale", "--no-sync"], **options)

    def command(self):
        address = ["-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        return [program("postgres", "postgresql"), "-D", "data", *address]

    def answers(self):
        with suppress(psycopg.OperationalError), psycopg.connect(self.url):
            return True


@cache
def _migrated_cluster():
    """Copying it is many times quicker than migrating another."""
    postgres = Postgres().__enter__()
    atexit.register(postgres.__exit__)
    with tempfile.TemporaryDirectory() as folder:
        done = manage(folder, "migrate", DATABASE_URL=postgres.url)
    assert done.returncode == 0, done.stderr
    postgres.stop_signal = signal.SIGINT  # A clean shutdown, so that no copy has to recover.
    postgres.kill()
    return postgres.folder / "data"


class Redis(Service):
    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}"

    def command(self):
        address = ["--bind", "127.0.0.1", "--port", str(self.port)]
        return [program("redis-server", "redis-server"), *address, "--save", ""]

    def answers(self):
        with suppress(redis.RedisError), redis.from_url(self.url) as client:
            return client.ping()


class Caddy(Service):
    """deploy/Caddyfile as it ships, with a certificate from Caddy's own local authority."""

    def __init__(self, upstream):
        self.upstream = upstream

    def set_up(self):
        local = (
            "admin off\nskip_install_trust\nauto_https disable_redirects\ndefault_bind 127.0.0.1"
        )
        shipped = (ROOT / "deploy/Caddyfile").read_text()
        (self.folder / "Caddyfile").write_text(f"{{\n{local}\n}}\n{shipped}")
        folders = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(self.folder))
        self.launch = {
            "env": folders | {"DOMAIN": f"localhost:{self.port}", "UPSTREAM": self.upstream}
        }

    def command(self):
        return [program("caddy", "caddy"), "run"]

    @property
    def tls(self):
        context = ssl.create_default_context(
            cafile=self.folder / "caddy/pki/authorities/local/root.crt"
        )
        # TLS 1.3 sends tickets after the handshake. Reading them on one thread while another
        # writes, as the sockets' client does, can fail inside OpenSSL.
        context.maximum_version = ssl.TLSVersion.TLSv1_2
        return context

    def answers(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)) as plain:
            return self.tls.wrap_socket(plain, server_hostname="localhost").close() is None

    def status(self, path, source, **headers):
        link = http.client.HTTPSConnection(
            "localhost", self.port, source_address=(source, 0), context=self.tls
        )
        link.request("GET", path, headers=headers)
        with link.getresponse() as response:
            return response.status
