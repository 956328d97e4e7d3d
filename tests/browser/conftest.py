import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.person import NO_WORKER, PHONE, Person
from tests.support import chromium
from tests.support.cast import session_of


def pytest_itemcollected(item):
    """A test in this folder is for `make test-screens`, unless it says otherwise."""
    elsewhere = ("measurement", "smoke", "screenshots", "sweep")
    if not any(mark.name in elsewhere for mark in item.iter_markers()):
        item.add_marker("screens")


@pytest.fixture(scope="package")
def browser():
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright runs an event loop on this thread, which Django takes for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        expect.set_options(timeout=15_000)
        browser = playwright.chromium.launch(executable_path=chromium.find(), args=chromium.FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def visit(browser, site):
    """Opens a browser of its own for someone. Its console must stay clean."""
    people = []

    def open_browser(user=None, room=None, size=PHONE, prepare=None, worker=False, **options):
        context = browser.new_context(viewport=size, base_url=site, **options)
        if not worker:
            context.add_init_script(NO_WORKER)
        if user:
            context.add_cookies([{"name": "sessionid", "value": session_of(user), "url": site}])
        people.append(person := Person(context.new_page()))
        if prepare:
            prepare(person.page)
        if room:
            person.enter(room)
        return person

    yield open_browser
    for person in people:
        person.page.context.close()
    assert [problem for person in people for problem in person.problems] == []
