import re
import socket
import stat
import subprocess
import sys
from contextlib import suppress

import pytest
from django.core.management import CommandError

from config.runtime.static_files import collect_static_files
from tests.support.servers import ROOT, Server, environment, free_port, manage
from tests.support.visitors import Visitor
from tests.support.waiting import until

pytestmark = pytest.mark.slow


def test_a_busy_port_gets_a_plain_message(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        run = manage(tmp_path, "serve", "--port", busy.getsockname()[1])
    assert run.returncode == 1
    assert "already in use" in run.stderr
    assert "Traceback" not in run.stderr
    assert stat.S_IMODE((tmp_path / "secret_key").stat().st_mode) == 0o600


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://user:hunter2@127.0.0.1/cards"),
        ("DATABASE_URL", "postgresql://user:hunter2@127.0.0.1:{port}/cards"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1:{port}"),
        ("EMAIL_URL", "hunter2"),
        ("SITE_URL", "https://cards.example.org"),
        ("TRUSTED_PROXIES", "yes"),
    ],
)
def test_a_setting_that_cannot_work_stops_the_start(name, value, tmp_path):
    run = manage(tmp_path, "serve", "--port", 0, **{name: value.format(port=free_port())})
    assert run.returncode == 1
    assert name in run.stderr
    assert "Traceback" not in run.stderr
    assert "hunter2" not in run.stderr


def test_a_second_process_without_redis_is_refused(tmp_path):
    with Server(tmp_path, fresh=True) as first:
        second = manage(tmp_path, "serve", "--port", 0)
        assert (second.returncode, second.stdout) == (1, "")
        assert "only if every one has REDIS_URL" in second.stderr
        assert '"ok"' in Visitor(first.url).get("/healthz")
    assert not (tmp_path / "backups").exists()  # A new site has nothing to lose.


def test_someone_elses_static_folder_is_neither_overwritten_nor_published(settings, tmp_path):
    settings.STORAGES = settings.STORAGES | {
        "staticfiles": {"BACKEND": "config.runtime.static_files.StaticStorage"}
    }
    settings.STATIC_ROOT = tmp_path
    (own := tmp_path / "bot.py").write_text("Mine")
    with pytest.raises(CommandError, match="aren't the site's"):
        collect_static_files()
    assert own.read_text() == "Mine"


@pytest.mark.parametrize(
    "command",
    ["manage.py runserver --noreload {port}", "-m daphne --port {port} config.asgi:application"],
)
@pytest.mark.install
def test_the_usual_django_servers_work_after_migrate(command, tmp_path):
    assert manage(tmp_path, "migrate").returncode == 0
    port = free_port()
    arguments = [sys.executable, *command.format(port=port).split()]

    def arrive():
        assert server.poll() is None
        with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
            return Visitor(f"http://127.0.0.1:{port}")

    with subprocess.Popen(arguments, cwd=ROOT, env=environment(tmp_path)) as server:
        try:
            visitor = until(arrive, seconds=90)
            assets = re.findall(r'"(/static/[^"]+\.(?:css|js))"', visitor.get("/"))
            assert assets
            assert all(visitor.get(asset) for asset in assets)
            assert "Stop it first" in manage(tmp_path, "restore", "backup.zip").stderr
            assert "REDIS_URL" in manage(tmp_path, "serve", "--port", 0).stderr
        finally:
            server.kill()
