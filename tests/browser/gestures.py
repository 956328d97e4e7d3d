"""A player who means one move at a time, and presses for it as hurried people do."""

import json

from playwright.sync_api import expect

from games.engine.moves import Move
from games.matches.services import log
from tests.support.waiting import until

# Presses are dispatched in the page, which is quick, and reaches a control wherever it lies.
HARNESS = """{
    const send = WebSocket.prototype.send;
    let waited = 0;
    performance.now = () => waited;
    window.dawdle = (ms) => (waited += ms);
    window.sent = [];
    window.unanswered = 0;
    window.WebSocket = class extends WebSocket {
        constructor(url) {
            super(url);
            this.addEventListener("message", ({ data }) => data === "pong" && unanswered--);
        }
        send(data) {
            if (data.startsWith("page ")) return send.call(this, data);
            if (data !== "ping") sent.push(data), send.call(this, data);
            unanswered++;
            send.call(this, "ping"); // Answered in turn, so after the move.
        }
    };
    window.down = (selector) => {
        window.finger = document.querySelector(selector);
        finger?.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
    };
    window.up = () => finger?.dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1 }));
    window.type = (key) => document.body.dispatchEvent(
        new KeyboardEvent("keydown", { key, code: "", bubbles: true }));
}"""

# The button that begins each move, its key, and what is then picked.
AIMED = {
    "tap": ("#act-tap", "t", ("spot",)),
    "tap_rival": ("#act-tap_rival", "g", ("rival", "spot")),
    "take": ("#discard", "k", ("spot",)),
    "peek_own": ("#act-peek_own", "p", ("spot",)),
    "peek_rival": ("#act-peek_rival", "v", ("rival",)),
    "blind_swap": ("#act-blind_swap", "s", ("spot", "rival")),
}


class Player:
    """Sits at seat 0. `story` is what has happened, for when a test fails."""

    def __init__(self, visit, user, room, random):
        self.you = visit(user, room, prepare=lambda page: page.add_init_script(HARNESS))
        self.page, self.room, self.random = self.you.page, room, random
        self.table, self.story = log.load(room.match), []

    def does(self, action, argument=None):
        self.story.append(f"{action} {argument or ''}")
        self.page.evaluate(f"(argument) => void {action}(argument)", argument)

    def presses(self, selector):
        self.does("down", selector)
        self.does("up")

    def sent(self):
        """The moves sent since this was last asked, once they have been answered."""
        until(lambda: self.page.evaluate("!unanswered"))
        clicks = self.page.evaluate("sent.splice(0)")
        self.table = log.catch_up(self.room.match_id, self.table)
        self._wait_for_screen()
        return [json.loads(click)["move"]["do"] for click in clicks]

    def meanwhile(self, move):
        self.story.append(f"meanwhile {move.as_json()}")
        until(lambda: self.page.evaluate("!unanswered"))
        self.table = log.append(self.room.match, move)
        self._wait_for_screen()

    def _wait_for_screen(self):
        expect(self.you("#room")).to_have_attribute("data-seen", str(self.table.number))

    def rivals_move(self):
        """Any that the rules allow, though a tap is always right and nobody calls."""
        seats = range(1, self.table.match.seats)
        moves = [move for seat in seats for move in self.table.legal_moves(seat)]
        moves = [move for move in moves if move.do != "call" and not self._is_wrong_tap(move)]
        if verbs := sorted({move.do for move in moves}):
            verb = self.random.choice(verbs)
            self.meanwhile(self.random.choice([move for move in moves if move.do == verb]))

    def _is_wrong_tap(self, move):
        return move.do.startswith("tap") and self.table.play(move, 0).step.event.is_wrong_tap


class BoyoPlayer(Player):
    def gesture(self, verb, *, is_calm):
        """Press for a move. Unless it `is_calm`, with slips, and while the table moves on."""
        chance = (lambda _share: False) if is_calm else (lambda share: self.random.random() < share)
        button, key, picks = AIMED[verb]
        by_key = not self.you(button).count() or self.random.random() < 0.4

        def press(selector, key):
            self.does("type", str(key)) if by_key else self.presses(selector)

        self.story.append(f"MEANS {verb}")
        self._turns = self.table.match.state.turns
        if chance(0.1):
            self.page.evaluate("scores.showPopover()")
            press(button, key)
            self.page.evaluate("scores.hidePopover()")
        else:
            press(button, key)
        if chance(0.25):
            press(button, key)
        for pick in picks:
            self._interlude(chance)
            if chance(0.3):
                press("#discard", "k")
            if pick == "spot":
                last = self._pick_own(press)
            else:
                last = self._pick_rivals(press, verb, by_key, is_calm=is_calm)
        if chance(0.25):
            press(*last)

    def _interlude(self, chance):
        while chance(0.35):
            self.rivals_move()
        if chance(0.1):
            self.meanwhile(Move("pause"))
            self.meanwhile(Move("resume"))
        # Someone who pauses once their own turn has come round has given the move up.
        if chance(0.5) and (
            self._turns == self.table.match.state.turns or 0 not in self.table.waiting_for
        ):
            self.does("dawdle", 5000)

    def _pick_own(self, press):
        spot = self.random.choice(self.table.match.state.occupied(0) or [0])
        press(*(last := (f"#spot-0-{spot}", spot + 1)))
        return last

    def _pick_rivals(self, press, verb, by_key, *, is_calm):
        seat, spot = self.random.choice(self.table.match.state.targets(0) or [(1, 0)])
        if verb == "tap_rival" and not by_key:
            is_open = is_calm or self.you("#targets.is-open").count()
            last = f"#target-{seat}-{spot}" if is_open else "#deck", ""  # Where the panel lay.
        else:
            press(f"#zoom-{seat}", seat)
            last = f"#spot-{seat}-{spot}", spot + 1
        press(*last)
        return last
