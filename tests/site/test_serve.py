import socket
import stat

import pytest

from tests.support.servers import free_port, manage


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
