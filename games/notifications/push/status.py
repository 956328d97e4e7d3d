"""Whether push works, for the admins."""

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from accounts.dates import spell_out
from config.runtime.models import Delivery
from games.findings import Check, Finding, State
from games.notifications.models import PushSubscription
from games.notifications.push import sending


def _look(request: HttpRequest | None) -> list[Finding]:
    if not PushSubscription.objects.exists():
        if settings.SITE_URL.startswith("https://"):
            return [Finding(State.IDLE, _("Nobody has turned push on yet."))]
        return [Finding(State.IDLE, _("Push is off, as browsers offer it only on HTTPS."))]
    delivery = Delivery.of(sending.SERVICE)
    if delivery.is_failing and delivery.failed_lately:
        advice = _(
            "Check that this machine can connect out on port 443, and that its clock is right."
        )
        return [Finding(State.BAD, _("Pushes are not getting through."), advice, delivery.reason)]
    if delivery.failed_lately:
        advice = _("One device or its service may be at fault, so there is nothing to do yet.")
        return [
            Finding(State.WARNING, _("The last push was not accepted."), advice, delivery.reason)
        ]
    if delivery.accepted_at and delivery.worked_lately:
        text = _("A push service last accepted a message on %(when)s.")
        return [Finding(State.GOOD, text % {"when": spell_out(delivery.accepted_at)})]
    return [Finding(State.IDLE, _("Nothing has been pushed in the last week."))]


CHECK = Check("push", pgettext_lazy("way of being notified", "Push"), _look)
