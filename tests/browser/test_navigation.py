import pytest
from playwright.sync_api import expect

from accounts.models import SiteSwitches, User
from tests.browser.person import DESKTOP, PHONE, SIDEWAYS, settle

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


@pytest.mark.parametrize("language", ["en", "de", "es", "fr"])
def test_a_desktops_masthead_is_one_row_for_staff(language, visit):
    you = visit(User.objects.create_user("Mod", is_staff=True), size=DESKTOP, locale=language)
    you.page.goto("/learn/")
    expect(you("html")).to_have_attribute("lang", language)
    settle(you)
    assert you(".masthead").bounding_box()["height"] < 80


def test_the_bell_stays_beside_the_links_when_they_need_two_rows(visit, mina):
    SiteSwitches(pk=1, name="Riverside Card Society").save()
    you = visit(mina, size={"width": 1024, "height": 768})
    you.page.goto("/learn/")
    settle(you)
    links, own = (you(each).bounding_box() for each in (".site-nav", ".own-links"))
    assert links["height"] > own["height"]
    assert own["x"] >= links["x"] + links["width"]
    assert own["y"] < links["y"] + links["height"]
