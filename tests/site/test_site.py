import pytest
from django.core.management import call_command
from django.template.loader import render_to_string

from config.runtime import health
from tests.support.cast import table


def test_no_migration_is_missing(db):
    call_command("makemigrations", check=True, dry_run=True, verbosity=0)


def test_pages_carry_a_strict_content_security_policy(db, client):
    policy = client.get("/")["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


@pytest.mark.parametrize("page", ["400", "403", "403_csrf", "404", "429", "500"])
def test_error_pages_render_without_a_request(page):
    assert "Go to the home page" in render_to_string(f"{page}.html")


def test_the_admin_lists_rooms_and_users(admin_client, mina, jo):
    room = table("boyo", mina, jo)
    assert room.code in admin_client.get("/admin/games/room/").text
    assert ">Jo<" in admin_client.get("/admin/accounts/user/?q=jo").text


def test_healthz_reports_each_service(db, client, monkeypatch):
    assert client.get("/healthz").json() == {"database": "ok", "channel_layer": "ok"}
    monkeypatch.setattr(health, "database_fault", lambda: "gone")
    response = client.get("/healthz")
    assert (response.status_code, response.json()["database"]) == (503, "down")


@pytest.mark.parametrize("path", [f"/ignored/{10**30}/undo/", "/players/%00/", "/r/%00/sit/"])
def test_addresses_that_a_database_would_choke_on_are_not_found(path, admin_client):
    assert admin_client.post(path).status_code == 404
