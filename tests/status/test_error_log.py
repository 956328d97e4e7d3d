import logging
from unittest.mock import patch

import pytest
from django.db import OperationalError

from games.status import error_log
from games.status.models import LoggedError
from tests.support.clocks import DAY

PAGE = "/admin/status/"


@pytest.fixture(autouse=True)
def listening(disk):
    error_log.collect()


def fail(error=None):
    try:
        raise error or KeyError("live-seed")
    except Exception:
        logging.getLogger("games.test").exception("With the password %s.", "hunter2")


def test_a_page_that_crashes_is_listed_by_type_and_place_alone(desk, client):
    client.raise_request_exception = False
    with patch("games.pages.site.site_icons", side_effect=KeyError("live-seed")):
        assert client.get("/manifest.webmanifest?key=hunter2").status_code == 500
    fail(OSError(28, "live-seed", "/hunter2"))
    logging.getLogger("library").error("live-seed")
    page = desk.get(PAGE).text
    assert "<strong>KeyError</strong> games.pages.site:" in page
    assert "No space left on device" in page
    assert "3 errors" in page
    assert "live-seed" not in page
    assert "hunter2" not in page


def test_logging_needs_no_database_and_storing_waits_for_it(db, django_assert_num_queries):
    with django_assert_num_queries(0):
        fail()
    with (
        patch.object(LoggedError, "save", side_effect=OperationalError),
        pytest.raises(OperationalError),
    ):
        error_log.collect()
    fail()
    error_log.collect()
    assert LoggedError.objects.get().count == 2


def test_a_flood_is_bounded(db):
    for batch in range(2):
        for number in range(100):
            fail(type(f"Error{batch}x{number}", (Exception,), {})())
        error_log.collect()
        assert LoggedError.objects.count() == error_log.MOST_KEPT


def test_errors_turn_bad_by_number_and_pass_with_time_or_a_press(desk, states, clock):
    def after(count):
        for _ in range(count):
            fail()
        error_log.collect()
        return states()["errors"]

    assert [after(1), after(4)] == ["WARNING", "BAD"]
    clock.advance(DAY)
    assert [after(0), after(1)] == ["GOOD", "WARNING"]
    desk.post(f"{PAGE}errors/")
    assert after(0) == "GOOD"
