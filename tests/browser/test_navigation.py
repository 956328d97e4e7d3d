import pytest
from playwright.sync_api import expect

from tests.browser.person import DESKTOP, PHONE, SIDEWAYS

PLACES = "/daily/", "/learn/", "/clubs/", "/leaderboard/", "/matches/", "/profile/", "/"


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS, DESKTOP], ids=["phone", "sideways", "desktop"])
def test_every_place_is_within_two_presses_without_scrolling(size, visit, mina):
    you = visit(mina, size=size)
    you.page.goto("/rules/boyo/")
    bar = you(".site-nav").bounding_box()
    assert bar["y"] < 20 if size is DESKTOP else bar["y"] + bar["height"] == size["height"]
    assert you(".masthead").bounding_box()["height"] < 80  # One row.
    for path in PLACES:
        link = you(f'nav a[href="{path}"]:visible').first
        if not link.count():
            you.press("More")
        expect(link).to_be_in_viewport(ratio=1)
        link.click()
        you.page.wait_for_url(path)
