from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.findings import Check, Finding, State
from games.status import error_log

BAD_FROM = 5


def _look(request: HttpRequest | None) -> list[Finding]:
    if not (count := error_log.recent_count()):
        return [Finding(State.GOOD, _("There has been no error in the last day."))]
    text = ngettext(
        "There has been %(count)d error lately.", "There have been %(count)d errors lately.", count
    )
    advice = _(
        "The site’s log has each in full, at the time shown. If nothing else on this page "
        "explains them, report them to the project."
    )
    state = State.BAD if count >= BAD_FROM else State.WARNING
    return [Finding(state, text % {"count": count}, advice)]


CHECK = Check("errors", gettext_lazy("Recent errors"), _look)
