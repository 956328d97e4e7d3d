import pytest

from games.notices import NOTICE_KINDS
from games.notifications import hooks
from tests.support import notices


@pytest.fixture
def news(monkeypatch):
    """Adds a kind of notice, as a feature would."""
    monkeypatch.setattr(NOTICE_KINDS, "_answers", [*NOTICE_KINDS, [notices.NEWS]])
    notices.OUTDATED.clear()


@pytest.fixture
def wait(clock, run_tasks):
    """Lets time pass, and then does what the scheduler and the worker would."""

    def pass_time(seconds=0):
        clock.advance(seconds)
        for each in hooks.schedule:
            each.function()
        run_tasks()

    return pass_time
