"""`make screenshots` photographs every page and phase into screenshots/."""

from pathlib import Path

import pytest
from django.conf import settings

from tests.browser.abroad import visits_in
from tests.browser.person import DESKTOP, PHONE, SIDEWAYS, settle
from tests.browser.tours import TOURS
from tests.support.chromium import require_chinese_font

FOLDER = Path("screenshots")


@pytest.mark.screenshots
@pytest.mark.parametrize("size", [PHONE, DESKTOP, SIDEWAYS], ids=["phone", "desktop", "sideways"])
@pytest.mark.parametrize("tour", TOURS)
def test_photograph(tour, size, visit, mina, otto, jo):
    for name, person in tour(visit, size, mina, otto, jo):
        settle(person)
        path = FOLDER / f"{size['width']}x{size['height']}" / f"{name}.png"
        assert person.page.screenshot(path=path, full_page=True)


@pytest.mark.screenshots
@pytest.mark.parametrize("language", [code for code, _name in settings.LANGUAGES[1:]])
@pytest.mark.parametrize("tour", TOURS)
def test_photograph_in_another_language(tour, language, visit, mina, otto, jo):
    require_chinese_font()
    for name, person in tour(visits_in(language, visit), PHONE, mina, otto, jo):
        settle(person)
        assert person.page.screenshot(path=FOLDER / language / f"{name}.png", full_page=True)
