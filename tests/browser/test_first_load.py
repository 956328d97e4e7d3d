"""What a cold cache costs, from a real `serve` with its collected files."""

from contextlib import contextmanager
from statistics import median

import pytest

from tests.browser.person import NO_WORKER, PHONE, Person
from tests.support.servers import Server

SLOW_4G = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 1_600_000 / 8,
    "uploadThroughput": 750_000 / 8,
}
# A browser fetches six at a time over HTTP/1.1. Two more can follow the smallest while the line is
# still busy with the largest.
MOST_FILES = 8
LOADS = 5

# Deferred scripts and modules have all run by DOMContentLoaded.
STOPWATCH = """{
    const painted = new Promise((done) => new PerformanceObserver((list) => {
        for (const paint of list.getEntriesByName("first-contentful-paint")) done(paint.startTime);
    }).observe({ type: "paint", buffered: true }));
    const ready = new Promise((done) => addEventListener("DOMContentLoaded", () => {
        const room = document.getElementById("room");
        if (!room) return done(performance.now());
        room.addEventListener("table:frame", () => done(performance.now()));
    }));
    window.stopwatch = Promise.all([painted, ready]);
}"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("site"), fresh=True) as server:
        assert "createsuperuser" in server.output
        yield server


@contextmanager
def new_browser(browser, server, cookies=()):
    with browser.new_context(base_url=server.url, viewport=PHONE) as context:
        context.add_init_script(NO_WORKER)  # It is installed later, and out of DevTools' sight.
        context.add_init_script(STOPWATCH)
        context.add_cookies(list(cookies))
        person = Person(context.new_page())
        devtools = context.new_cdp_session(person.page)
        devtools.send("Network.enable")
        yield person, devtools
        assert person.problems == []


@pytest.fixture(scope="module")
def pages(browser, server):
    """Each page's address, and the cookies of whoever opens it."""
    with new_browser(browser, server) as (person, _):
        person.page.goto("/play/")
        person.fill("Your nickname", "Jo")
        person.page.get_by_label("Number of bots").select_option("7")
        person.press("Deal the cards")
        person.wait_until_live()
        person.moves(person(".own .spot").first.click)  # The joined scripts can play.
        cookies = person.page.context.cookies()
        return {
            "home": ("/", []),
            "a player's home": ("/", cookies),
            "table": (person.page.url, cookies),
        }


@pytest.mark.parametrize(("name", "most_bytes"), [("home", 100_000), ("table", 150_000)])
def test_a_page_needs_few_requests_and_few_bytes(name, most_bytes, browser, server, pages):
    address, cookies = pages[name]
    with new_browser(browser, server, cookies) as (person, devtools):
        sizes, needed = [], []
        devtools.on("Network.loadingFinished", lambda got: sizes.append(got["encodedDataLength"]))
        devtools.on(
            "Network.webSocketFrameReceived",
            lambda got: sizes.append(len(got["response"]["payloadData"])),
        )
        person.page.on("request", lambda request: needed.append(request))
        html = person.page.goto(address).text()
        person.page.evaluate("stopwatch.then(() => document.fonts.ready)")

        files = [
            request.url.removeprefix(server.url)
            for request in needed
            if request.resource_type in ("script", "stylesheet")
        ]
        assert 0 < len(files) <= MOST_FILES, files
        assert [file for file in files if file not in html] == []  # None waits for another.
        assert 50_000 < sum(sizes) <= most_bytes
        assert devtools.send("Page.getAppManifest")["errors"] == []


@pytest.mark.measurement
def test_print_the_times_on_slow_4g(browser, server, pages, capsys):
    def load(address, cookies):
        with new_browser(browser, server, cookies) as (person, devtools):
            devtools.send("Network.emulateNetworkConditions", SLOW_4G)
            person.page.goto(address, wait_until="commit")
            return person.page.evaluate("stopwatch")

    for name, page in pages.items():
        loads = [load(*page) for _ in range(LOADS)]
        painted, ready = map(median, zip(*loads, strict=True))
        both = sorted(map(max, loads))
        with capsys.disabled():
            print(  # noqa: T201
                f"\n{name}: painted {painted:.0f} ms, ready {ready:.0f} ms, "
                f"both {median(both):.0f} ms ({both[0]:.0f} to {both[-1]:.0f})"
            )
