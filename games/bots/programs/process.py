"""A running program that answers each line of its input with one of its own."""

import shlex
from contextlib import suppress
from queue import Empty, SimpleQueue
from subprocess import PIPE, Popen, TimeoutExpired
from threading import Thread

import psutil

from games.bots.protocol import MAX_LENGTH

EXIT_SECONDS = 2


class Fault(Exception):
    """What a program did wrong, as a sentence about "it"."""


class Process:
    def __init__(self, command: str) -> None:
        try:
            if not (arguments := shlex.split(command)):
                raise Fault("It names no program. Write it as in 'cmd:python bot.py'.")
            # Its standard error is ours, so its traceback and whatever it logs are seen.
            self._process = Popen(arguments, stdin=PIPE, stdout=PIPE)
        except (OSError, ValueError) as error:
            raise Fault(f"It couldn't be started: {error}.") from None
        self._questions = SimpleQueue[bytes]()
        self._answers = SimpleQueue[bytes]()
        # Reading or writing a pipe can block for ever, and only a thread can be given up on.
        Thread(target=self._converse, daemon=True).start()

    def _converse(self) -> None:
        stdin, stdout = self._process.stdin, self._process.stdout
        assert stdin is not None
        assert stdout is not None
        with suppress(OSError), stdout, stdin:
            while question := self._questions.get():
                stdin.write(question)
                stdin.flush()
                self._answers.put(stdout.readline(MAX_LENGTH + 1))
        self._answers.put(b"")

    def ask(self, line: bytes, seconds: float) -> bytes:
        self._questions.put(line + b"\n")
        try:
            answer = self._answers.get(timeout=seconds)
        except Empty:
            raise Fault(
                f"It gave no answer within {seconds:g} s. "
                "Answer every state with one line, null to wait, and flush it."
            ) from None
        if not answer:
            raise Fault(self._how_it_ended())
        return answer

    def _how_it_ended(self) -> str:
        try:
            status = self._process.wait(EXIT_SECONDS)
        except TimeoutExpired:
            return "It closed its input or its output."
        if status < 0:
            return f"It was killed by signal {-status}."
        if status:
            return f"It crashed, with exit status {status}."
        return "It ended early. It must read states until its input ends, through many matches."

    def close(self) -> None:
        """Its input ends, and it has a moment to finish. Then it is killed, with its children."""
        children = []
        if self._process.poll() is None:
            children = psutil.Process(self._process.pid).children(recursive=True)
        self._questions.put(b"")
        with suppress(TimeoutExpired):
            self._process.wait(EXIT_SECONDS)
        self._process.kill()
        for child in children:
            with suppress(psutil.NoSuchProcess):
                child.kill()
        self._process.wait()
