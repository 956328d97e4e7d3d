"""Outside bots, as far as their accounts and sockets go."""

import json
import subprocess
import sys
from contextlib import contextmanager

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from games import clock
from games.api.services import bot_accounts, online
from games.rooms.services import presence
from tests.support.clocks import DAY
from tests.support.servers import ROOT
from tests.support.sockets import forgiving_socket
from tests.support.waiting import until


def new_bot(name, owner=None):
    """Its `secret` is its token."""
    bot, token = bot_accounts.create(name, owner)
    bot.secret = token
    return bot


def online_bot(name, owner=None, ladder=()):
    """Listed for a day, as if another process held its invitations socket."""
    bot = new_bot(name, owner)
    presence.publish({(place, bot.pk): clock.now() + DAY for place in online.places(ladder)})
    return bot


@contextmanager
def starter_bot(site, token, ladder=""):
    """The manual's bot, as a process of its own. It must still be running at the end."""
    command = [sys.executable, ROOT / "static/bot.py", site]
    with subprocess.Popen(command, env={"TOKEN": token, "LADDER": ladder}) as process:
        try:
            yield
            assert process.poll() is None
        finally:
            process.kill()


class BotSocket:
    def __init__(self, site, token, path, **options):
        self.messages, self.close_code = [], None
        if "sock" not in options:
            options["sock"] = forgiving_socket(site)
        self._connection = connect(
            f"{site.replace('http', 'ws')}/api/v1/{path}",
            additional_headers={"Authorization": f"Bearer {token}"},
            proxy=None,
            max_queue=None,
            **options,
        )
        self.socket = self._connection.__enter__()

    def close(self):
        self._connection.__exit__(None, None, None)

    def read(self, kind):
        """Every message of this type so far."""
        try:
            while True:
                self.messages.append(json.loads(self.socket.recv(0)))
        except TimeoutError:
            pass
        except ConnectionClosed as closed:
            self.close_code = closed.rcvd.code if closed.rcvd else 1006
        return [message for message in self.messages if message["type"] == kind]

    def state(self, **wanted):
        """The latest state, once it has these values."""

        def latest():
            states = self.read("state")
            return states and wanted.items() <= states[-1].items() and states[-1]

        return until(latest)

    def move(self, do, state=None, **keys):
        state = state or self.state()
        answer = {"match": state["match"], "seen": state["number"], "move": {"do": do, **keys}}
        self.socket.send(json.dumps(answer))

    def refusal_of(self, send):
        before = len(self.read("refused"))
        send()
        return until(lambda: self.read("refused")[before:])[0]["error"]

    def wait_until_closed(self):
        return until(lambda: self.read("") or self.close_code)

    def play_out(self, choose, clock=None):
        """Answer every state until the match is over. The clock skips whatever waits for it."""
        done = 0
        while True:

            def news():
                found = self.read("state")[done:]  # noqa: B023
                if clock and not found:
                    clock.skip(3)
                return found

            for state in until(news):
                done += 1
                if state["over"]:
                    return state
                if move := choose(state):
                    self.move(state=state, **move)


def hasty(state):
    """Ends a round of BOYO as soon as it can."""
    moves = sorted(state["legal"], key=lambda move: move["do"] not in ("ready", "call", "discard"))
    return state["waiting"] and next(move for move in moves if "tap" not in move["do"])
