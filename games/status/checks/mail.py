from contextlib import suppress

from django.conf import settings
from django.core.mail import EmailMessage
from django.http import HttpRequest
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy
from django_tasks import task
from django_tasks_db.models import DBTaskResult

from accounts.adapter import AccountAdapter
from accounts.dates import spell_out
from accounts.models import User
from config.runtime import mail
from config.runtime.models import Delivery
from config.runtime.tasks.queue import GiveUp
from games.findings import Check, Finding, State

_STAND_INS = (".console.", ".dummy.", ".filebased.")  # Backends that accept all, and send nothing.


def is_on() -> bool:
    is_real = not any(name in settings.EMAIL_BACKEND for name in _STAND_INS)
    return bool(settings.EMAIL_ENABLED) and is_real


@task(queue_name="mail")
def send_test(user_id: int, language: str) -> None:
    """Tried once, as the status page shows what became of it."""
    user = User.objects.filter(pk=user_id).exclude(email="").first()
    if user and is_on():
        with translation.override(language):
            subject, text = _("A test mail"), _("You asked for a test, and the site’s mail works.")
        message = EmailMessage(subject, text, AccountAdapter().get_from_email(), [user.email])
        with suppress(GiveUp, mail.NotSent):
            mail.send_now(message, is_test=True)


def is_testing() -> bool:
    tests = DBTaskResult.objects.filter(task_path=send_test.module_path)
    return tests.filter(exception_class_path="").exists()


def _look(request: HttpRequest | None) -> list[Finding]:
    if not is_on():
        text = _("Mail is off, so only an admin can reset a forgotten password.")
        return [Finding(State.IDLE, text, _("To turn it on, name a mail server in EMAIL_URL."))]
    delivery = Delivery.of(mail.SERVICE)
    if delivery.failed_at and delivery.is_failing:
        text = _("Mail is not getting out. The last try was on %(when)s.")
        advice = _("Check the mail server, EMAIL_URL and EMAIL_FROM, and then send a test.")
        text %= {"when": spell_out(delivery.failed_at)}
        return [Finding(State.BAD, text, advice, delivery.reason)]
    if delivery.failed_lately:
        advice = _("Its address may have been mistyped. Send a test to find out.")
        return [Finding(State.WARNING, _("The last mail was refused."), advice, delivery.reason)]
    if delivery.accepted_at and delivery.worked_lately:
        text = _("The mail server last accepted a mail on %(when)s.")
        return [Finding(State.GOOD, text % {"when": spell_out(delivery.accepted_at)})]
    text = _("No mail has been sent in the last week.")
    return [Finding(State.IDLE, text, _("Send a test to find out whether it works."))]


CHECK = Check("mail", pgettext_lazy("way of being notified", "Mail"), _look)
