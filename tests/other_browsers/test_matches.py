"""A match of each game in Firefox and WebKit, photographed into screenshots/ on the way."""

from pathlib import Path

import pytest

from games.catalog import GAMES
from games.matches.services import log
from games.matchmaking.models import Call
from games.matchmaking.services import tickets
from games.models import Room
from games.rooms.services import seats
from tests.browser.person import DESKTOP, PHONE, hurry, settle
from tests.other_browsers import drivers
from tests.other_browsers.person import DrivenPerson
from tests.support.waiting import until

pytestmark = pytest.mark.browsers

ROUNDS = {"boyo": 2, "boink": 1}
OVERLAY = Path(__file__).with_name("overlay")
PAINTED = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


@pytest.fixture(params=[drivers.firefox, drivers.webkit])
def you(request, site, settings):
    settings.TEMPLATES = [each | {"DIRS": [OVERLAY, *each["DIRS"]]} for each in settings.TEMPLATES]
    with request.param() as driver:
        person = DrivenPerson(driver)
        person.go_to(f"{site}/")
        yield person


def photograph(you, name):
    folder = Path("screenshots", type(you.driver).__name__.lower())
    folder.mkdir(parents=True, exist_ok=True)
    for label, size in {"desktop": DESKTOP, "phone": PHONE}.items():
        you.driver.resize(size)
        settle(you)
        you.evaluate(PAINTED)
        assert you.driver.save_screenshot(folder / f"{name}-{label}.png")
        assert you.evaluate("document.documentElement.scrollWidth <= innerWidth"), name


@pytest.mark.parametrize("game", GAMES)
def test_a_match_from_the_home_page_to_its_replay(game, you, site):
    photograph(you, "home")
    you.press("Create Online Room")
    you("[name=nickname]").fill("Zoë")
    you(f"[name=game][value={game}]").click()
    you.press("Create room")
    you.wait_until_live()
    room = Room.objects.get()
    seats.configure(room, room.host, room.game, {"rounds": ROUNDS[game]}, timer=0)
    for seated in (2, 3, 4):
        you("#offer-bot").click()
        until(lambda seated=seated: you("#seats .person").count() == seated)
    you.press("Change your avatar")
    you.press("Penguin")
    until(you("#seats .face-penguin").count)
    you("#avatar .cross").click()
    photograph(you, f"{game}-lobby")

    you.press("Start match")
    until(you("#prompt").count)
    room.refresh_from_db()
    photograph(you, f"{game}-deal")
    hurry(lambda: room.match.moves.count() > 12 and you.can("#prompt.yours"), you)
    photograph(you, f"{game}-turn")
    hurry(you(".result.final").count, you)
    photograph(you, f"{game}-final")
    assert len(log.load(room.match).match.scores) == ROUNDS[game]
    assert not room.match.moves.filter(auto=True).exists()

    you.driver.get(f"{site}{room.match.get_absolute_url()}replay/?move=6")
    photograph(you, f"{game}-replay")
    assert you.problems == []


def test_the_queue_calls_and_leads_to_the_table(you, site, mina, otto, jo):
    you.go_to(f"{site}/find/")
    you("[name=nickname]").fill("Zoë")
    you.press("Either game")
    until(you("#ticket").count)
    for user in (mina, otto, jo):
        tickets.join(user, GAMES, [])
    for user in (mina, otto, jo):
        tickets.accept(user, Call.objects.get().pk)
    until(you("#call:popover-open .row:not([inert])").count)
    photograph(you, "called")
    you.press("Join the game")
    you.wait_until_live()
    assert (Room.objects.get().seats.count(), you.problems) == (4, [])


def test_a_script_error_would_be_seen(you):
    # The site's own script does the throwing, as a browser hides what a driver's script throws.
    you.evaluate('document.dispatchEvent(new CustomEvent("htmx:beforeSwap"))')
    assert "TypeError" in until(lambda: you.problems)[0]
