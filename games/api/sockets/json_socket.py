"""What both of a bot's sockets do: speak JSON, in English, and say why they close."""

from contextlib import suppress
from typing import Any

import msgspec
from autobahn.exception import Disconnected

from config.runtime.server.close_codes import (
    MESSAGE_TOO_LONG,
    NOT_ALLOWED,
    TOO_MANY_MESSAGES,
    TOO_MANY_SOCKETS,
)
from config.runtime.server.throttle import QUESTION
from games.bots.protocol import TOO_LONG, Refusal
from games.language import in_language, translate
from games.live.room_socket import Socket

LANGUAGE = "en"


class JsonSocket(Socket):
    TOO_FAST = "Too many messages at once, so this one was dropped, as the next may be."
    NOT_LET_IN: str

    async def _tell(self, message: msgspec.Struct) -> None:
        await self.send(msgspec.json.encode(message).decode())

    async def _ask(self, message: msgspec.Struct) -> None:
        """Answers to this don't count against the limit on messages, however fast they come."""
        self._throttle.expect_answers()
        text = msgspec.json.encode(message).decode()
        question: Any = {"type": "websocket.send", "text": text, QUESTION: True}
        with suppress(Disconnected):
            await self.base_send(question)

    async def _refuse(self, reason: str) -> None:
        await self._tell(Refusal(in_language(LANGUAGE, translate, reason)))

    async def _close(self, code: int) -> None:
        reasons = {
            NOT_ALLOWED: f"{self.NOT_LET_IN} GET /api/v1/me says if a token is at fault.",
            MESSAGE_TOO_LONG: TOO_LONG,
            TOO_MANY_SOCKETS: "This bot has too many sockets open. Close one first.",
            TOO_MANY_MESSAGES: "This socket went on sending too many messages.",
        }
        if code in reasons:  # daphne would drop a reason that came with the code.
            await self._refuse(reasons[code])
        await super()._close(code)
