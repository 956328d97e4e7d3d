"""Accessibility and layout, on the tour of every page and phase."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT

from tests.browser.person import DESKTOP, PHONE, SIDEWAYS, Person
from tests.browser.scenes import TOURS, boyo, crowds, settle
from tests.support.servers import Server

AXE = """async () => (await axe.run({resultTypes: ["violations"]})).violations.map(
    (rule) => `${rule.id}: ${rule.nodes.map((node) => node.target).join(" ")}`)"""

MISFITS = """() => {
    const found = [], page = document.documentElement;
    if (page.scrollWidth > innerWidth) found.push("the page scrolls sideways");
    if (!document.querySelector(".table")) return found;
    if (page.scrollHeight > innerHeight) found.push("the page scrolls");
    const box = (element) => element.getBoundingClientRect();
    const inside = (a, b) => a.left >= b.left - 1 && a.right <= b.right + 1
        && a.top >= b.top - 12 && a.bottom <= b.bottom + 1;
    const zones = { ".rivals .seat": ".stage", ".pile, #trick .played, .powers .button": ".middle",
        ".own button, .actions .button": ".dock", ".dock, .result-body": ".stage" };
    for (const [parts, zone] of Object.entries(zones))
        for (const part of document.querySelectorAll(parts))
            if (!inside(box(part), box(document.querySelector(zone))))
                found.push(`${part.id} spills`);
    // Cards that overlap or are tiny take two presses instead.
    const exempt = ".rivals .spot, .fan:has(> :nth-child(15)) *, .spots:has(> :nth-child(15)) *";
    for (const control of document.querySelectorAll(`.table button:not(${exempt})`)) {
        const { width, height } = box(control);
        if (width && Math.min(width, height) < 43.5) found.push(`${control.id} is small`);
    }
    return found;
}"""


def faults(tour, *cast, axe):
    for name, person in tour(*cast):
        settle(person)
        found = person.page.evaluate(MISFITS)
        if axe:
            if not person.page.evaluate("'axe' in window"):
                person.page.evaluate(AXE_SCRIPT)
            found += person.page.evaluate(AXE)
        yield from (f"{name}: {fault}" for fault in found)


@pytest.mark.parametrize("tour", TOURS)
def test_every_screen_fits_a_phone_and_passes_axe(tour, visit, mina, otto, jo):
    assert list(faults(tour, visit, PHONE, mina, otto, jo, axe=True)) == []


def test_the_desktop_table_passes_axe(visit, mina, otto, jo):
    assert list(faults(boyo, visit, DESKTOP, mina, otto, jo, axe=True)) == []


@pytest.mark.parametrize("size", [SIDEWAYS, DESKTOP], ids=["sideways", "desktop"])
def test_crowded_tables_fit_other_screens(size, visit, mina, otto, jo):
    assert list(faults(crowds, visit, size, mina, otto, jo, axe=False)) == []


def test_a_fresh_install_serves_a_table_in_150_kb(browser, tmp_path):
    with Server(tmp_path) as server, browser.new_context(base_url=server.url) as context:
        assert "createsuperuser" in server.output
        person = Person(context.new_page())
        person.page.goto("/play/")
        person.fill("Your nickname", "Jo")
        person.page.get_by_label("Number of bots").select_option("7")
        person.press("Deal the cards")
        person.wait_until_live()

        sizes, devtools = [], context.new_cdp_session(person.page)
        devtools.on(
            "Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"])
        )
        devtools.on(
            "Network.webSocketFrameReceived",
            lambda event: sizes.append(len(event["response"]["payloadData"])),
        )
        devtools.send("Network.enable")
        devtools.send("Network.setCacheDisabled", {"cacheDisabled": True})
        person.page.reload()
        person.wait_until_live()
        person.page.evaluate("document.fonts.ready")
        assert 50_000 < sum(sizes) <= 150_000
        assert devtools.send("Page.getAppManifest")["errors"] == []
        assert person.problems == []
