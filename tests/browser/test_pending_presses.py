"""A press shows in the very next frame that it was taken, and until it is answered."""

import pytest
from playwright.sync_api import expect

from tests.support.cast import lobby, play, stacked, table
from tests.support.waiting import until

READY = "0 ready, 1 ready"

RINGED = """() => [...document.querySelectorAll(".is-pending")].filter((element) => {
    const { outlineStyle, outlineWidth } = getComputedStyle(element);
    return element.checkVisibility() && outlineStyle === "solid" && outlineWidth === "3px";
}).map((element) => element.id || element.textContent.trim())"""

NOTE_NEXT_FRAME = f"""addEventListener("click", () => {{
    window.nextFrame = new Promise((done) => requestAnimationFrame(() => done(({RINGED})())));
}}, true)"""

HOLD_MOVES = """window.WebSocket = class extends WebSocket {
    held = [];
    constructor(url) { super(url); window.socket = this; }
    send(data) { if (data[0] === "{") this.held.push(data); else super.send(data); }
    release() { for (const data of this.held.splice(0)) super.send(data); }
}"""


def watched(page):
    page.add_init_script(NOTE_NEXT_FRAME)
    page.add_init_script(HOLD_MOVES)


def next_frame(person):
    return set(person.page.evaluate("nextFrame"))


def boyo(mina, otto, played):
    deal = stacked("QC 8S AD 2C", "5D JC 4H 6S", then="JH 9S 3D 4D 5S")
    return table("boyo", mina, otto, deal=deal, played=played)


def held_posts(person):
    held = []
    person.page.route(
        "**/r/**",
        lambda route: held.append(route) if route.request.method == "POST" else route.fallback(),
    )
    return held


def take(person, held):
    until(lambda: person.page.evaluate("0") or held)  # Playwright hears only while it is called.
    return held.pop(0)


@pytest.mark.parametrize(
    ("played", "presses", "ringed"),
    [
        ("", "#spot-0-0", "spot-0-0"),
        ("0 peek 0, 0 peek 1", "#act-main", "act-main"),
        (READY, "#deck", "deck"),
        (f"{READY}, 0 draw", "#spot-0-1", "spot-0-1"),
        (f"{READY}, 0 draw", "[data-do=peek_rival]:visible #spot-1-2", "spot-1-2"),
        (READY, ".button[data-do=tap] #spot-0-1", "spot-0-1"),
        (
            f"{READY}, 0 call, 1 draw, 1 discard, 1 end_turn, reveal",
            "#act-continue",
            "act-continue",
        ),
    ],
    ids=["peek", "button", "pile", "swap", "rival", "tap", "continue"],
)
def test_a_press_at_boyo(played, presses, ringed, visit, mina, otto):
    you = visit(mina, boyo(mina, otto, played), prepare=watched)
    faces = you.face("#room").count()
    for selector in presses.split():
        you(selector).click()
    assert ringed in next_frame(you)
    if ringed != "act-continue":  # The reveal turns its cards by itself.
        assert you.face("#room").count() == faces
    you.moves(lambda: you.page.evaluate("socket.release()"))
    expect(you(".is-pending")).to_have_count(0)


def test_a_card_at_boink(visit, mina, otto, jo):
    you = visit(
        mina,
        table("boink", mina, otto, jo, deal=stacked("5S 9D", "KS 2C", "3S 4C")),
        prepare=watched,
    )
    you("#card-5S").click(position={"x": 10, "y": 10})
    you("#act-play").click()
    assert next_frame(you) == {"card-5S", "act-play"}
    you.moves(lambda: you.page.evaluate("socket.release()"))
    expect(you(".is-pending")).to_have_count(0)


def test_a_rivals_move_is_no_answer(visit, mina, otto):
    room = boyo(mina, otto, READY)
    you = visit(mina, room, prepare=watched)
    you("#deck").click()
    you.moves(lambda: play(room, "1 tap 0"))
    assert you.page.evaluate(RINGED) == ["deck"]


@pytest.mark.parametrize("end", ["socket.release()", "socket.close()"], ids=["refused", "lost"])
def test_a_move_that_comes_to_nothing_stops_showing(end, visit, mina, otto):
    you = visit(mina, boyo(mina, otto, "0 peek 0"), prepare=watched)
    you.spot(0, 0).click()
    assert next_frame(you) == {"spot-0-0"}
    you.page.evaluate(end)
    expect(you(".is-pending")).to_have_count(0)


@pytest.mark.parametrize("control", ["#start-match", ".switch[name=is_rated]"])
def test_a_press_in_the_lobby_shows_until_its_request_ends(control, visit, mina, otto):
    you = visit(mina, lobby("boyo", mina, otto), prepare=watched)
    if "switch" in control:
        you("#match-summary").click()
    held = held_posts(you)
    for end in (
        lambda route: route.abort("internetdisconnected"),
        lambda route: route.fulfill(status=409, content_type="text/plain", body="No."),
        lambda route: route.fallback(),
    ):
        you(control).click()
        assert next_frame(you) == {you(control).get_attribute("id")}
        end(take(you, held))
        expect(you(".is-pending")).to_have_count(0)
    # HTMX logs the request that was cut off.
    logged = [problem.partition(",")[0] for problem in you.problems]
    assert logged == ["htmx:afterRequest", "htmx:sendError"]
    you.problems.clear()


def test_a_press_that_queues_behind_another_shows_too(visit, mina, otto):
    you = visit(mina, lobby("boyo", mina, otto), prepare=watched)
    you("#match-summary").click()
    held, presets = held_posts(you), you("[id^=preset-]")
    presets.nth(1).click()
    presets.nth(0).click()
    assert next_frame(you) == {presets.nth(each).get_attribute("id") for each in (0, 1)}
    first = take(you, held)
    answer = first.fetch()
    expect(presets.nth(1)).to_have_attribute("aria-pressed", "true")  # Its frame may come first.
    first.fulfill(response=answer)
    second = take(you, held)
    expect(you(".is-pending")).to_have_id(presets.nth(0).get_attribute("id"))
    second.fulfill(status=204)
    expect(you(".is-pending")).to_have_count(0)


@pytest.mark.parametrize("name", ["Join", "Learn"], ids=["form", "link"])
def test_a_press_that_leaves_a_page_shows_until_the_page_is_come_back_to(name, visit, db):
    you = visit(prepare=watched)
    you.page.goto("/join/")
    you.fill("Room code or link", "ABCDEF")
    you.page.route("**/{join,learn}/", lambda route: route.fulfill(status=204))  # The page stays.
    you.press(name)
    assert next_frame(you) == {name}
    you.page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")
    assert you.page.evaluate(RINGED) == []
