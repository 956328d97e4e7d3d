import re
import time
from unittest.mock import patch
from urllib.request import Request, urlopen

import pytest
from prometheus_client.parser import text_string_to_metric_families

from config.runtime import health
from config.runtime.version import VERSION
from games import capacity
from tests.support.cast import table
from tests.support.servers import ROOT, Server

TOKEN = "a-long-random-text"


@pytest.fixture
def scrape(client, settings, db):
    settings.METRICS_TOKEN = TOKEN

    def samples():
        answer = client.get("/metrics", headers={"Authorization": f"Bearer {TOKEN}"})
        assert answer["Content-Type"].startswith("text/plain; version=")
        assert not answer.cookies
        return {
            (each.name.removeprefix("boyoboink_"), *each.labels.values()): each.value
            for family in text_string_to_metric_families(answer.text)
            for each in family.samples
        }

    return samples


@pytest.mark.parametrize("given", ["", "Bearer ", "Bearer wrong", "Bearer é", f"Basic {TOKEN}"])
def test_nothing_but_the_token_opens_it(given, desk, settings):
    assert desk.get("/metrics", headers={"Authorization": given}).status_code == 404
    settings.METRICS_TOKEN = TOKEN
    answer = desk.get(f"/metrics?token={TOKEN}", headers={"Authorization": given})
    assert (answer.status_code, answer.content) == (401, b"")


def test_it_has_what_the_status_page_knows(scrape, back_up, disk, clock, mina, otto):
    room = table("boyo", mina, otto)
    back_up()
    disk.free = 1000
    found = scrape()
    assert found["build_info", VERSION] == found["matches_in_play",] == 1
    assert found["last_backup_timestamp_seconds",] == clock.now()
    assert found["disk_free_bytes", "data"] == 1000
    assert (found["check_state", "disk", "bad"], found["check_state", "disk", "good"]) == (1, 0)
    assert found["check_state", "push", "idle"] == 1
    assert not re.search(f"Mina|{room.code}", str(found))


def test_each_process_is_reported_and_each_name_is_in_the_manual(scrape, back_up):
    back_up()
    for name, moves in (("a:1", 5), ("b:2", 7)):
        capacity.report(capacity.Load(name, 1, 2, 0, 0.5, 0.01, time.time() + 60, moves=moves))
    found = scrape()
    assert (found["moves_total", "a:1"], found["moves_total", "b:2"]) == (5, 7)
    manual = (ROOT / "docs/monitoring.md").read_text()
    assert [name for name, *_ in found if f"`{name}`" not in manual] == []


@pytest.mark.parametrize("has_cookie", [False, True])
def test_it_answers_while_the_database_is_down(
    has_cookie, scrape, client, root, django_assert_num_queries
):
    if has_cookie:
        client.force_login(root)
    with patch.object(health, "database_fault", return_value="down"), django_assert_num_queries(0):
        assert scrape()["database_up",] == 0


@pytest.mark.slow
def test_a_scraper_on_loopback_reaches_a_public_site(tmp_path):
    public = {"SITE_URL": "https://cards.example.org", "TRUSTED_PROXIES": "1"}
    with Server(tmp_path, METRICS_TOKEN=TOKEN, **public) as server:
        asked = Request(f"{server.url}/metrics", headers={"Authorization": f"Bearer {TOKEN}"})
        with urlopen(asked) as answer:
            assert 'check="address",state="good"} 1.0' in answer.read().decode()
    assert "Traceback" not in server.output
