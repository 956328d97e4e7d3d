"""`make screenshots` photographs every page and phase into screenshots/."""

from pathlib import Path

import pytest

from tests.browser.person import DESKTOP, PHONE, SIDEWAYS
from tests.browser.scenes import TOURS, settle

FOLDER = Path("screenshots")


@pytest.mark.screenshots
@pytest.mark.parametrize("size", [PHONE, DESKTOP, SIDEWAYS], ids=["phone", "desktop", "sideways"])
@pytest.mark.parametrize("tour", TOURS)
def test_photograph(tour, size, visit, mina, otto, jo):
    for name, person in tour(visit, size, mina, otto, jo):
        settle(person)
        path = FOLDER / f"{size['width']}x{size['height']}" / f"{name}.png"
        assert person.page.screenshot(path=path, full_page=True)
