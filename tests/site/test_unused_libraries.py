import pytest

from tests.support.servers import manage

pytestmark = pytest.mark.slow

ON_FIRST_USE = {"PIL", "icalendar", "jwt", "prometheus_client", "qrcode", "redis", "requests"}
AS_A_SERVER_STARTS = """
import sys
import config.asgi, config.urls
from django.template import engines
from games.background import SCHEDULE
engines.all(), list(SCHEDULE)
print(*sys.modules)
"""


def test_a_server_starts_without_the_libraries_that_it_may_never_need(tmp_path):
    run = manage(tmp_path, "shell", "--no-imports", "--command", AS_A_SERVER_STARTS, DEBUG="1")
    assert run.returncode == 0, run.stderr
    loaded = set(run.stdout.split())
    assert "games.branding.forms" in loaded
    assert loaded & ON_FIRST_USE == set()
