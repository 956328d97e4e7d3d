"""One POST to a push service. `http.client` follows no redirect, and the body is never read."""

import socket
import ssl
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from functools import cache
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import NamedTuple

from django.utils.http import parse_http_date_safe

from games.notifications.push.endpoints import Endpoint

CONNECT_SECONDS = 5
ANSWER_SECONDS = 10


class NotSent(OSError):
    """A later try may succeed."""


class Answer(NamedTuple):
    status: int
    retry_after: float  # Seconds, or 0.


def post(endpoint: Endpoint, headers: Mapping[str, str], body: bytes) -> Answer:
    try:
        with closing(_connect(endpoint)) as connection, _deadline(connection.sock):
            connection.request("POST", endpoint.target, body, headers)
            with connection.getresponse() as response:
                return Answer(response.status, _seconds(response.getheader("Retry-After", "")))
    except (OSError, HTTPException) as error:
        # Only its type, as its words may be the service's own, and quote the endpoint.
        raise NotSent(f"{endpoint.host} did not answer ({type(error).__name__}).") from None


def _connect(endpoint: Endpoint) -> HTTPConnection:
    connection = (
        HTTPSConnection(endpoint.host, endpoint.port, timeout=CONNECT_SECONDS, context=_tls())
        if endpoint.scheme == "https"
        else HTTPConnection(endpoint.host, endpoint.port, timeout=CONNECT_SECONDS)
    )
    connection.connect()
    connection.sock.settimeout(ANSWER_SECONDS)
    return connection


@cache
def _tls() -> ssl.SSLContext:
    return ssl.create_default_context()


@contextmanager
def _deadline(connected: socket.socket) -> Iterator[None]:
    """A socket's own timeout starts again with every byte."""

    def hang_up() -> None:
        with suppress(OSError):
            socket.socket.shutdown(connected, socket.SHUT_RDWR)  # Below TLS, which is in use.

    timer = threading.Timer(ANSWER_SECONDS, hang_up)
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


def _seconds(retry_after: str) -> float:
    value = retry_after.strip()
    if value.isdecimal():
        return float(value)
    date = parse_http_date_safe(value)
    return max(date - time.time(), 0) if date else 0
