"""The living room: a television and four phones."""

import pytest
from playwright.sync_api import expect

from accounts.guests import create_guest
from games.catalog import GAMES
from games.matches.services import log
from games.models import Match
from games.rooms.services import membership
from games.tv.services import access
from tests.browser.person import TELEVISION, hurry, settle
from tests.support.cast import move, newest_room, play_out, table
from tests.support.tv import attached

FULL_HD, ULTRA_HD = {"width": 1920, "height": 1080}, {"width": 3840, "height": 2160}

# Notes each tone, buzz, flying card and wake lock.
NOTE_SENSES = """
    window.noted = { tones: 0, buzzes: [], flights: 0, locks: 0 };
    const start = OscillatorNode.prototype.start, animate = Element.prototype.animate;
    OscillatorNode.prototype.start = function (when) { noted.tones++; start.call(this, when); };
    Element.prototype.animate = function (...how) {
        noted.flights += this.matches(".ghost");
        return animate.apply(this, how);
    };
    navigator.vibrate = (pattern) => noted.buzzes.push(String(pattern));
    navigator.wakeLock.request = async () => {
        noted.locks++;
        return Object.assign(new EventTarget(), { release() {} });
    };
"""

MISFITS = """() => {
    const parts = document.querySelector(".result")
        ? "#headline, .step, .verdict, .standing, .unrated, .onward > *"
        : ".plate, .spot, .holding, .place-to-play, .pile, .whose-turn, .ticker, header > *";
    const boxes = [...document.querySelectorAll(parts)].filter((each) => each.checkVisibility())
        .map((each) => [each.id || each.className, each.getBoundingClientRect()]);
    const found = [];
    for (const [index, [name, a]] of boxes.entries()) {
        if (a.left < 0 || a.top < 0 || a.right > innerWidth || a.bottom > innerHeight)
            found.push(`${name} leaves the screen`);
        for (const [other, b] of boxes.slice(index + 1))
            if (Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
                && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1)
                found.push(`${name} overlaps ${other}`);
    }
    for (const name of document.querySelectorAll(".plate .name"))
        if (parseFloat(getComputedStyle(name).fontSize) < innerHeight / 40)
            found.push(`${name.textContent} is small`);
    const headline = document.querySelector(".final #headline");
    if (headline?.scrollHeight > headline?.clientHeight + 2) found.push("the headline is cut off");
    return found;
}"""


def noting(page):
    page.add_init_script(NOTE_SENSES)


def test_a_match_of_each_game_with_four_phones(visit):
    screen = visit(size=FULL_HD, prepare=noting)
    screen.page.goto("/tv/")
    screen.page.keyboard.press("Enter")
    code = screen("[data-room-code]").inner_text()
    assert screen(".invitation img").bounding_box()["height"] >= FULL_HD["height"] / 3
    phones = host, far, *_ = [visit(prepare=noting, has_touch=True) for _ in range(4)]
    for phone, name in zip(phones, ("Ada", "Bea", "Cy", "Dee"), strict=True):
        phone.page.goto(f"/r/{code}/")
        phone.fill("Your nickname", name)
        phone.press("Take a seat")
        screen.sees(name, "#seats")
        phone.wait_until_live()
    host("#match-summary").click()
    host.page.get_by_label("Rounds").select_option("1")
    host.page.get_by_label("Turn timer").select_option("Off")
    far.sees("No timer", "#match-summary")
    host.press("Close")
    host.press("Start match")

    expect(screen(".seat .spot")).to_have_count(16)
    expect(far("#discard .card")).to_be_visible()
    expect(far("#seat-0")).to_be_hidden()
    far.press("Full table")
    expect(far("#seat-0")).to_be_visible()
    for game in ("boyo", "boink"):
        expect(screen(f".playing.{game}")).to_be_visible()
        hurry(lambda: all(each(".result.final").count() for each in (screen, *phones)), *phones)
        totals = log.load(Match.objects.get(game_key=game)).match.totals
        for seat, total in enumerate(totals):
            expect(screen(f"#standing-{seat} .score")).to_have_text(str(total).replace("-", "−"))
        expect(screen(".podium")).to_be_visible()
        expect(screen("[data-room-code]")).to_have_text(code)
        if game == "boyo":
            host.press("Play Boink")
            for phone in phones:
                expect(phone(".table.boink")).to_be_visible()

    on_screen, in_hand, afar = (each.page.evaluate("noted") for each in (screen, phones[2], far))
    assert min(on_screen["tones"], on_screen["flights"], on_screen["locks"], afar["tones"]) > 0
    assert (on_screen["buzzes"], in_hand["tones"], set(in_hand["buzzes"])) == ([], 0, {"60"})


def test_it_changes_rooms_and_reconnects_with_no_second_press(visit, mina, otto):
    screen, host = visit(size=TELEVISION), visit(mina, room := table("boyo", mina, otto))
    screen.page.goto("/tv/")
    screen.page.keyboard.press("Enter")
    first = screen("[data-room-code]").inner_text()
    screen.page.evaluate("window.isSamePage = true")
    host.press("Menu")
    host.press("Television")
    host.fill("The code on the television", first)
    host.press("Attach")
    screen.sees("Otto", "#felt")
    screen.wait_until_live()

    screen.page.context.set_offline(True)
    screen.sees("Connection lost")
    log.append(room.match, move("1 ready"))
    screen.page.context.set_offline(False)
    screen.sees("Otto got ready")

    host.press("Detach")
    expect(host("#hand-switch")).to_have_count(0)
    second = screen("[data-room-code]").inner_text()
    assert second not in (first, room.code)
    membership.enter(newest_room(), otto, sit=True)
    screen.sees("Otto", "#seats")
    assert screen.page.evaluate("window.isSamePage")


def test_arrows_and_ok_choose_a_language_and_a_new_room(visit, mina):
    screen = visit(size=TELEVISION)

    def remote(*keys):
        for key in keys:
            screen.page.keyboard.press(key)

    screen.page.goto("/tv/")
    expect(screen("#open button")).to_be_focused()
    with screen.page.expect_navigation():
        remote("ArrowDown", "Enter", "ArrowDown", "ArrowDown", "Enter")
    expect(screen("html")).not_to_have_attribute("lang", "en")
    remote("Enter")
    first = screen("[data-room-code]").inner_text()
    membership.enter(newest_room(), mina, sit=True)
    screen.sees("Mina", "#seats")
    screen("#remote").evaluate("nav => nav.style.visibility = 'visible'")  # However slow this is.
    remote("ArrowRight", "ArrowRight", "ArrowRight", "Enter", "ArrowRight", "Enter")
    expect(screen("[data-room-code]")).not_to_have_text(first)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_number_of_seats_fits_from_720p_to_4k(game, visit, site):
    people = [create_guest(f"Grandma Wilhelmina {n}") for n in range(game.max_seats)]
    screen, found = visit(size=TELEVISION, reduced_motion="reduce"), []

    def look(phase):
        screen.page.goto("/tv/")
        screen("#felt").wait_for(state="attached")
        settle(screen)
        for size in (ULTRA_HD, TELEVISION):
            screen.page.set_viewport_size(size)
            found.extend(f"{phase}, {size}: {each}" for each in screen.page.evaluate(MISFITS))

    for seats in range(game.seats[0], game.max_seats + 1):
        room = table(game.key, *people[:seats], timer=30, rounds=1)
        cookie = {"name": access.COOKIE, "value": attached(room).key, "url": site}
        screen.page.context.add_cookies([cookie])
        look(f"{seats} playing")
        if seats in (5, game.max_seats):
            play_out(room)
            look(f"{seats} on the podium")
    assert found == []


def test_it_asks_for_a_press_only_if_that_would_bring_sound(visit):
    held_back = "AudioContext.prototype.resume = () => new Promise(() => {})"
    screen = visit(size=TELEVISION, prepare=lambda page: page.add_init_script(held_back))
    screen.page.goto("/tv/")
    screen.page.keyboard.press("Enter")
    screen.wait_until_live()
    screen.page.reload()
    screen.sees("Press OK or Enter for sound")
    screen("#mute").dispatch_event("click")
    screen.page.reload()
    expect(screen("#unmute:not([hidden])")).to_be_attached()
    expect(screen("#unmute")).to_be_hidden()
