import pytest

from tests.support.groups import club_of


@pytest.fixture
def club(mina, otto, jo):
    """Mina owns it."""
    return club_of(mina, otto, jo)
