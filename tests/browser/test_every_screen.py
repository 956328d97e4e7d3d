"""Accessibility, layout and translation, on the tour of every page and phase."""

import re
from functools import partial

import pytest
from allauth.account.models import EmailAddress
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from accounts.models import Sanction, User
from games.clubs.models import Club
from games.engine.bots import BOT_NAMES
from games.models import BotProfile, ChatMessage, Match, Report, Room
from games.tournaments.models import Tournament
from tests.browser.abroad import visits_in
from tests.browser.fit import CLASHES, clashes, lost_to_forced_colours
from tests.browser.person import DESKTOP, PHONE, SIDEWAYS, settle
from tests.browser.tours import TOURS
from tests.browser.tours.tables import boyo, crowds
from tests.support import made_up_language
from tests.support.chromium import require_chinese_font

pytestmark = pytest.mark.screens  # So that CI takes even the tours that are marked `sweep`.

# To preload an imported stylesheet axe makes an inline one, which the site's policy refuses.
AXE = """async () => (await axe.run(
    {resultTypes: ["violations"], preload: {assets: ["media"]}})).violations.map(
    (rule) => `${rule.id}: ${rule.nodes.map((node) => node.target).join(" ")}`)"""

MISFITS = """() => {
    const found = [], page = document.documentElement;
    if (page.scrollWidth > innerWidth) found.push("the page scrolls sideways");
    if (!document.querySelector(".table")) return found;
    const room = document.querySelector("#room");
    if (page.scrollHeight > innerHeight || room.scrollHeight > room.clientHeight)
        found.push("the page scrolls");
    const box = (element) => element.getBoundingClientRect();
    const inside = (a, b) => a.left >= b.left - 1 && a.right <= b.right + 1
        && a.top >= b.top - 12 && a.bottom <= b.bottom + 1;
    const zones = { ".rivals .seat": ".stage", ".pile": ".middle",
        ".played, .powers .button:not([hidden])": ".felt",
        ".own button:not(.tray *), .own .tray, .actions .button": ".dock",
        ".dock, .result-body": ".stage" };
    // Beside a television, a phone leaves its rivals out.
    const isLeftOut = (part) => document.querySelector("#hand-switch") && !part.checkVisibility();
    for (const [parts, zone] of Object.entries(zones))
        for (const part of document.querySelectorAll(parts))
            if (!isLeftOut(part) && !inside(box(part), box(document.querySelector(zone))))
                found.push(`${part.id} spills`);
    // Cards that overlap or are tiny take two presses instead.
    const exempt = ".rivals .spot, .fan:has(> :nth-child(15)) *";
    for (const control of document.querySelectorAll(`.table button:not(${exempt})`)) {
        const { width, height } = box(control);
        if (width && Math.min(width, height) < 43.5) found.push(`${control.id} is small`);
    }
    return found;
}"""

# A decimal comma is for people. A script or a drawing can't read it.
LOCALISED_NUMBERS = r"""() => [...document.querySelectorAll("*")]
    .flatMap((each) => [...each.attributes])
    .filter(({ name, value }) => name !== "points" && /^-?\d+,\d+%?$/.test(value))
    .map(({ name, value }) => `${name}="${value}"`)"""

# Every text and spoken attribute, shown or not, without what the made-up language translated.
UNTRANSLATED = r"""() => {
    const texts = [document.title], attributes = ["aria-label", "title", "placeholder", "alt",
        "hx-confirm", "data-confirm", "data-ask", "data-why-not", "data-no-play", "data-no-boink"];
    const page = document.body.cloneNode(true);
    const notWords = "script, code, kbd, .avatar, .card b, noscript, [translate=no]";
    for (const each of page.querySelectorAll(notWords)) each.remove();
    const walker = document.createTreeWalker(page, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) texts.push(walker.currentNode.data);
    for (const each of document.querySelectorAll("body *")) {
        texts.push(...attributes.map((name) => each.getAttribute(name) ?? ""));
        for (const part of ["::before", "::after"])
            texts.push(getComputedStyle(each, part).content.match(/^"(.*)"$/)?.[1] ?? "");
    }
    return texts.map((text) => text.replace(/\u00ad[^\u200b]*\u200b/g, " "));
}"""


def unmarked(person):
    """Words on this page that are neither translated, nor names, nor what someone typed."""
    typed = [
        *User.objects.values_list("username", "nickname"),
        *User.objects.values_list("email"),
        *EmailAddress.objects.values_list("email"),
        *ChatMessage.objects.values_list("text"),
        *Sanction.objects.values_list("reason"),
        *Report.objects.values_list("note"),
        *Room.objects.values_list("code"),
        *Match.objects.values_list("slug"),
        *Club.objects.values_list("name", "description", "announcements__text"),
        *Tournament.objects.values_list("name", "description", "announcements__text"),
        *BotProfile.objects.exclude(face="").values_list("name"),
        (*BOT_NAMES, "BOYO", "Boink", "UTC", "AAAAAA"),
        ("Chrome", "Firefox", "Safari", "iPhone", "Linux", "Mac", "Windows"),  # Names of devices.
    ]
    known = set(re.findall(r"[A-Za-z]+", " ".join(text or "" for row in typed for text in row)))
    texts = (re.sub(r"http://\S+", "", text) for text in person.page.evaluate(UNTRANSLATED))
    return {text.strip() for text in texts if set(re.findall(r"[A-Za-z]+", text)) - known}


def faults(tour, *cast, axe, language=False, tight=False):
    for name, person in tour(*cast):
        settle(person)
        found = person.page.evaluate(MISFITS)
        if tight and person(".table, .lobby").count():
            found += clashes(person, "#room") + lost_to_forced_colours(person)
        if language:
            found += [f"{text!r} is not marked for translation" for text in unmarked(person)]
        if axe:
            if not person.page.evaluate("'axe' in window"):
                person.page.evaluate(AXE_SCRIPT)
            found += person.page.evaluate(AXE)
        yield from (f"{name}: {fault}" for fault in found)


@pytest.mark.parametrize("tour", TOURS)
def test_every_screen_fits_a_phone_passes_axe_and_is_translated(
    tour, made_up, visit, mina, otto, jo
):
    visit = partial(visit, locale=made_up_language.CODE)
    found = faults(tour, visit, PHONE, mina, otto, jo, axe=True, language=True, tight=True)
    assert list(found) == []


@pytest.mark.parametrize("language", ["de", "zh-hans"])
@pytest.mark.parametrize("tour", TOURS)
def test_every_screen_fits_a_phone_in_long_words_and_wide_letters(
    tour, language, visit, mina, otto, jo
):
    require_chinese_font()
    found = []
    for name, person in tour(visits_in(language, visit), PHONE, mina, otto, jo):
        settle(person)
        expect(person("html")).to_have_attribute("lang", language)
        checks = (MISFITS, None), (LOCALISED_NUMBERS, None), (CLASHES, "#room, .masthead, .page")
        found += [f"{name}: {each}" for check in checks for each in person.page.evaluate(*check)]
    assert found == []


def test_the_desktop_table_passes_axe(visit, mina, otto, jo):
    assert list(faults(boyo, visit, DESKTOP, mina, otto, jo, axe=True)) == []


@pytest.mark.parametrize("size", [SIDEWAYS, DESKTOP], ids=["sideways", "desktop"])
def test_crowded_tables_fit_other_screens(size, visit, mina, otto, jo):
    assert list(faults(crowds, visit, size, mina, otto, jo, axe=False)) == []
