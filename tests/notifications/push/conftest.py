import pytest

from tests.support.notices import tell
from tests.support.push import PushService


@pytest.fixture
def service(settings):
    with PushService() as running:
        settings.PUSH_SERVICES = [running.origin]
        yield running


@pytest.fixture
def push(news, wait):
    """Gives a new notice, and does all that follows."""
    told = []

    def give(*users, **details):
        told.append(users)
        tell(*users, **{"about": len(told), "text": "News"} | details)
        wait()

    return give
