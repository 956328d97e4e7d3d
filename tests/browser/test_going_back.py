"""What the browser's Back button restores."""

from playwright.sync_api import expect

from tests.support.cast import lobby


def test_home_lists_a_room_that_was_opened_since(visit, mina):
    you = visit(mina)
    you.page.goto("/")
    you.page.goto("/learn/")
    lobby("boink", mina)
    you.page.go_back()
    you.sees("Your Boink table is open")


def test_a_page_does_not_show_someone_who_has_signed_out(visit, mina):
    you = visit(mina)
    you.page.goto("/learn/")
    expect(you(".own-links")).to_contain_text("Mina")
    you.page.context.clear_cookies()
    you.page.goto("/join/")
    you.page.go_back()
    expect(you(".own-links")).to_contain_text("Sign in")


def test_the_menu_closes_as_its_page_is_left(visit, mina):
    you = visit(mina)
    you.page.goto("/learn/")
    you.press("More")
    expect(you("#more-links")).to_be_visible()
    you.page.evaluate("dispatchEvent(new PageTransitionEvent('pagehide', { persisted: true }))")
    expect(you("#more-links")).to_be_hidden()
