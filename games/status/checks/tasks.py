from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from config.runtime.backups import daily
from config.runtime.tasks.queue import failures
from games.findings import Check, Finding, State

# These have rows of their own, which know a mistyped address from a broken server.
_REPORTED_QUEUES = ("mail", "push")


def _look(request: HttpRequest | None) -> list[Finding]:
    if not (count := failures().count()):
        return [Finding(State.GOOD, _("No background task is failing."))]
    text = ngettext(
        "%(tasks)s background task has failed.", "%(tasks)s background tasks have failed.", count
    )
    advice = _("Read the errors and mend their cause. Then try the tasks again, or delete them.")
    others = failures().exclude(queue_name__in=_REPORTED_QUEUES)
    others = others.exclude(task_path=daily.back_up.module_path)
    return [
        Finding(State.BAD if others.exists() else State.WARNING, text % {"tasks": count}, advice)
    ]


CHECK = Check("tasks", gettext_lazy("Background tasks"), _look)
