import pytest

from games.daily.services import days


@pytest.fixture(autouse=True)
def short_deals(monkeypatch):
    monkeypatch.setattr(days, "ROUNDS", 2)
