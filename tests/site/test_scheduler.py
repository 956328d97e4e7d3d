import threading

import pytest
from django.db import OperationalError

from config.runtime.scheduler import Every, Scheduler
from tests.support.waiting import until

HOUR = 3600


@pytest.fixture
def scheduler():
    yield (scheduler := Scheduler("under-test"))
    scheduler.stop()


def test_each_function_keeps_its_own_interval(scheduler):
    calls = []
    scheduler.start(
        [
            Every(0.001, lambda: calls.append("often")),
            Every(HOUR, lambda: calls.append("hourly")),
            Every(0.001, lambda: calls.append("later"), first_after=HOUR),
        ]
    )
    until(lambda: calls.count("often") > 5)
    assert (calls.count("hourly"), calls.count("later")) == (1, 0)


def test_hurrying_calls_what_is_not_yet_due(scheduler):
    called = threading.Event()
    scheduler.start([Every(HOUR, called.set, first_after=HOUR)])
    scheduler.hurry()
    assert called.wait(15)


@pytest.mark.parametrize(
    ("error", "level"), [(ValueError("A bug."), "ERROR"), (OperationalError("Down."), "WARNING")]
)
def test_a_failure_is_logged_and_stops_nothing(error, level, scheduler, caplog):
    def fail():
        raise error

    calls = []
    scheduler.start([Every(0.001, fail), Every(0.001, lambda: calls.append(1))])
    until(lambda: len(calls) > 1)
    scheduler.stop()
    assert len(caplog.records) > 1
    assert {(each.levelname, ".fail " in each.message) for each in caplog.records} == {
        (level, True)
    }


def test_it_stops_without_another_call_and_can_start_again(scheduler):
    calls = []
    for starts in (1, 2):
        scheduler.start([Every(HOUR, lambda: calls.append(1))])
        until(lambda starts=starts: len(calls) == starts)
        scheduler.stop()
        assert "under-test" not in [thread.name for thread in threading.enumerate()]
    assert len(calls) == 2
