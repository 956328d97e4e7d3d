"""Sends mail after the page has answered.

Only an address with an account is sent any, so a wait or an error would give that away.
"""

import logging
from threading import Thread

from django.core.mail import EmailMessage

logger = logging.getLogger(__name__)


def send_in_background(message: EmailMessage) -> None:
    # A thread each, so that one that hangs delays no other. Limits and EMAIL_TIMEOUT keep them few.
    Thread(target=_send, args=[message], name="mail", daemon=True).start()


def _send(message: EmailMessage) -> None:
    try:
        message.send()
    except Exception as error:  # Each backend has exceptions of its own.
        logger.error("Mail to %s was not sent. Check EMAIL_URL. (%r)", ", ".join(message.to), error)
