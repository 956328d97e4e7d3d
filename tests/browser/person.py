"""Someone at a browser, and a way to let a table play on around them."""

import re

from playwright.sync_api import expect

from games.clock import get_clock
from tests.support.waiting import until

PHONE = {"width": 360, "height": 640}
SIDEWAYS = {"width": 640, "height": 360}
DESKTOP = {"width": 1280, "height": 800}
TELEVISION = {"width": 1280, "height": 720}

# As on a plain LAN address. Installing the worker in every new browser would also be slow.
NO_WORKER = "delete Navigator.prototype.serviceWorker"

# What a browser logs by itself for a refusal or a lost connection that a test set up, and when a
# television that nobody has pressed asks whether it may make a sound.
EXPECTED = re.compile(
    r"status of 4\d\d|ERR_INTERNET_DISCONNECTED|WebSocket (connection|is closed)"
    r"|AudioContext was not allowed to start"
)


class Person:
    def __init__(self, page):
        self.page, self.problems = page, []
        self.reads = lambda text, whole=False: text  # See tests/browser/abroad.py.
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: self.problems.append(str(error)))
        page.on("console", self._note)

    def _note(self, message):
        missing_asset = "/static/" in message.location["url"] and "status of" in message.text
        if message.type in ("error", "warning") and (
            missing_asset or not EXPECTED.search(message.text)
        ):
            self.problems.append(message.text)

    def __call__(self, selector):
        return self.page.locator(selector)

    def enter(self, room):
        self.page.goto(room.get_absolute_url())
        self.wait_until_live()

    def wait_until_live(self):
        expect(self("#room.is-live")).to_be_attached()

    def press(self, name):
        name = self.reads(name, whole=True)
        button = self.page.get_by_role("button", name=name, exact=True)
        button.or_(self.page.get_by_role("link", name=name, exact=True)).first.click()

    def fill(self, label, text):
        self.page.get_by_label(self.reads(label)).fill(text)

    def sees(self, text, within="body"):
        shown = self(within).get_by_text(self.reads(text)).and_(self(":visible:not(#announcer *)"))
        expect(shown.first).to_be_visible()

    def hears(self, text):
        expect(self("#announcer")).to_contain_text(text)

    def spot(self, seat, spot):
        return self(f"#spot-{seat}-{spot}")

    def face(self, selector):
        return self(selector).locator(".card:not(.back)")

    def can(self, selector):
        return self(f"{selector}:not([aria-disabled=true]):not([inert] *)").count() > 0

    def moves(self, press):
        """Make a press, and wait for the table to answer it."""
        seen = self("#room").get_attribute("data-seen")
        press()
        expect(self("#room")).not_to_have_attribute("data-seen", seen)

    def take_turn(self):
        """Make one simple move if the table is waiting for one, and say whether it was."""
        if self.can("#act-continue"):
            self.moves(self("#act-continue").click)
        elif not self.can("#prompt.yours"):
            return False
        elif self.can(".fan .can-play"):
            self(".fan .can-boink, .fan .can-play").first.click(position={"x": 10, "y": 10})
            self.moves(self("#act-boink" if self.can("#act-boink") else "#act-play").click)
        elif self.can("[data-direct=swap]"):
            self.moves(self(".own .spot:not([aria-disabled])").first.click)
        elif self.can("#act-call") and self.can("[data-do=end_turn]"):
            self.press("BOYO")
            self.moves(self("#confirm-yes").click)
        else:
            self.moves(self("#act-main").click)
        return True


def hurry(condition, *players, turn=Person.take_turn):
    """Let these people and the bots play, skipping the bots' pauses, until the condition holds."""
    get_clock().speed = 100

    def step():
        if done := condition():
            return done
        if not any(turn(player) for player in players):
            get_clock().skip()
        return False

    until(step, seconds=300)  # A whole Boink in five browsers can take two minutes.


def settle(person):
    """Wait for motion to end and for the reveal to finish counting."""
    person.page.evaluate("document.fonts.ready")
    still = """document.getAnimations().every(a => a.effect.getTiming().iterations === Infinity)
        && [...document.querySelectorAll("[data-count]")].every(
            score => score.textContent.replace("−", "-") === score.dataset.count)
        && !document.querySelector(".is-uncounted, .shout")"""
    until(lambda: person.page.evaluate(still), every=0.05)
