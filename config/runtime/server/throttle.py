"""How fast one socket may talk."""

import time

BURST = 60
PER_SECOND = 20
PATIENCE = 200  # Messages dropped in a row before the socket is closed.
ANSWERS_TO_A_QUESTION = 2
# Marks an ASGI message that asks for an answer, so that a quick bot is not taken for a flood.
QUESTION = "boyoboink.question"
# On an ASGI message, says whether its socket may be pinged less often from now on.
IDLE = "boyoboink.idle"


class Throttle:
    """A token bucket, on real time whatever clock the table runs on."""

    def __init__(self, slack: int = 0, share: float = 1) -> None:
        self._slack, self._share = slack, share
        self._tokens = float(BURST + slack)
        self._filled_at = time.monotonic()
        self.dropped = 0

    def expect_answers(self) -> None:
        self._tokens += ANSWERS_TO_A_QUESTION

    def allows(self) -> bool:
        now = time.monotonic()
        earned = (now - self._filled_at) * PER_SECOND * self._share
        self._tokens = min(BURST + self._slack, self._tokens + earned)
        self._filled_at = now
        if self._tokens < 1:
            self.dropped += 1
            return False
        self._tokens -= 1
        self.dropped = 0
        return True
