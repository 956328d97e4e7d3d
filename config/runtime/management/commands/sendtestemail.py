import smtplib
from email.utils import parseaddr
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.message import sanitize_address
from django.core.management import CommandError
from django.core.management.commands import sendtestemail

from config.runtime import mail
from config.runtime.models import Delivery


class Command(sendtestemail.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.EMAIL_ENABLED:
            raise CommandError("Nothing was sent, as this site has no mail set up. Set EMAIL_URL.")
        try:
            with get_connection() as backend:
                for address in options["email"]:
                    message = EmailMessage("A test", "The site can send you mail.", to=[address])
                    if server := getattr(backend, "connection", None):
                        answer = _hand_over(server, message)
                        self.stdout.write(f"Sent to {address}. The mail server answered: {answer}")
                        Delivery.note_accepted(mail.SERVICE)
                    else:
                        backend.send_messages([message])
        except (OSError, ValueError) as error:
            raise CommandError(f"The mail was not sent. {mail.describe(error)}") from None


def _hand_over(server: smtplib.SMTP, message: EmailMessage) -> str:
    """Step by step, as `sendmail` drops the last answer, which says what became of the mail."""
    sender, recipient = (
        parseaddr(sanitize_address(each, "utf-8"))[1] for each in (message.from_email, *message.to)
    )
    server.ehlo_or_helo_if_needed()
    _accepted(*server.mail(sender))
    _accepted(*server.rcpt(recipient))
    return _accepted(*server.data(message.message().as_string()))


def _accepted(code: int, text: bytes) -> str:
    if not 200 <= code < 300:
        raise smtplib.SMTPResponseException(code, text)
    return mail.quote(code, text)
