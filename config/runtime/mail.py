"""Sends a mail from a task of the "mail" queue, which the worker retries.

Such a task takes ids and writes its message when it runs. Its row then holds no address or link,
and it can see that the mail is no longer wanted.
"""

import re
import smtplib
from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.core.mail import EmailMessage
from django.utils import timezone
from django_tasks import TaskContext

from config.runtime.hooks import Hook
from config.runtime.logs import MASK
from config.runtime.models import Delivery
from config.runtime.tasks.queue import GiveUp

DRESS_MAIL = Hook[Callable[[EmailMessage], EmailMessage]]("dress_mail")
SERVICE = "mail"
_PRIVATE = re.compile(r"\S*(?:@|://)\S*")  # A server may quote an address or a link.
# These come before the server has heard who the mail is for.
_SITE_REFUSED = smtplib.SMTPConnectError, smtplib.SMTPHeloError, smtplib.SMTPSenderRefused


class NotSent(OSError):
    """A later try may succeed."""


def send(
    context: TaskContext, message: EmailMessage, useful_for: timedelta, *, is_known: bool = True
) -> None:
    """Anyone can type an address, so the refusal of one raises no alarm unless it `is_known`."""
    queued_at = context.task_result.enqueued_at
    if queued_at and timezone.now() - queued_at > useful_for:
        raise GiveUp("The mail could not be sent while it was of use. Check EMAIL_URL.")
    if not settings.EMAIL_ENABLED:  # The backend would drop it without a word.
        raise NotSent("The mail was not sent, as EMAIL_URL is not set.")
    send_now(message, adds_doubt=is_known and context.attempt <= 1)


def send_now(message: EmailMessage, *, is_test: bool = False, adds_doubt: bool = True) -> None:
    for dress in DRESS_MAIL:
        message = dress(message)
    try:
        message.send()
    except Exception as error:  # Each backend has exceptions of its own.
        failure = GiveUp if _is_permanent(error) else NotSent
        reason = _PRIVATE.sub(MASK, describe(error))
        may_be_its_own = failure is GiveUp or isinstance(error, smtplib.SMTPRecipientsRefused)
        is_certain = is_test or not may_be_its_own or isinstance(error, _SITE_REFUSED)
        Delivery.note_failure(SERVICE, reason, is_certain=is_certain, adds_doubt=adds_doubt)
        raise failure(f"The mail was not sent. {reason}") from None
    Delivery.note_accepted(SERVICE)


def describe(error: Exception) -> str:
    if answer := _answer_in(error):
        return f"The mail server answered: {quote(*answer)}"
    return f"Check EMAIL_URL. ({type(error).__name__}: {error})"


def quote(code: int, text: bytes | str) -> str:
    return f"{code} {text.decode(errors='replace') if isinstance(text, bytes) else text}"


def _answer_in(error: Exception) -> tuple[int, bytes | str] | None:
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return min(error.recipients.values())
    if isinstance(error, smtplib.SMTPResponseException):
        return error.smtp_code, error.smtp_error
    return None


def _is_permanent(error: Exception) -> bool:
    """A wrong password is not, as the host can mend it. A malformed address is."""
    if answer := _answer_in(error):
        return answer[0] >= 500 and not isinstance(error, smtplib.SMTPAuthenticationError)
    # A certificate that fails its check raises an error of both these kinds.
    return isinstance(error, ValueError) and not isinstance(error, OSError)
