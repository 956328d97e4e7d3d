from collections.abc import Iterator
from datetime import datetime
from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from accounts import usual_reasons
from accounts.admin.action_page import ActionForm
from accounts.models import User
from games.models import Report
from games.moderation.admin.moderated import ModeratedAdmin
from games.moderation.services import reports

_USUAL_REASONS = {
    Report.About.MESSAGE: usual_reasons.MESSAGE,
    Report.About.NAME: usual_reasons.NAME,
    Report.About.PLAYER: usual_reasons.BEHAVIOUR,
}


class QueueFilter(admin.SimpleListFilter):
    """Shows the open reports, unless the others are asked for."""

    title = gettext_lazy("state")
    parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("done", _("Dealt with"))]

    def choices(self, changelist: ChangeList) -> Iterator[Any]:
        default, *others = super().choices(changelist)
        yield from ({**default, "display": pgettext("reports", "Open")}, *others)

    def queryset(self, request: HttpRequest, queryset: QuerySet[Report]) -> QuerySet[Report]:
        return queryset.exclude(outcome="") if self.value() else queryset.filter(outcome="")


@admin.register(Report)
class ReportAdmin(ModeratedAdmin[Report]):
    page_template = "admin/actions/report.html"
    action_permission = "accounts.moderate_user"

    list_display = ["__str__", "about", "note", "made_by", "created_at", "outcome"]
    list_filter = [QueueFilter, "about"]
    list_select_related = ["reporter"]
    search_fields = ["accused_name", "note"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        assert isinstance(request.user, User)
        return reports.open_to(request.user)

    @admin.display(description=gettext_lazy("reporter"))
    def made_by(self, report: Any) -> User | None:
        return None if report.is_about_reader else report.reporter

    def page_context(self, request: HttpRequest, subject: Report) -> dict[str, Any]:
        assert isinstance(request.user, User)
        accused, others = subject.accused, self.get_queryset(request).exclude(pk=subject.pk)
        return {
            "may_dismiss": reports.may_dismiss(request.user, subject),
            "may_sanction": reports.may_sanction(request.user, subject),
            "initial": {
                "reason": usual_reasons.to_show(_USUAL_REASONS[Report.About(subject.about)])
            },
            "evidence": [
                line | {"at": datetime.fromisoformat(f"{line['at']}Z")} for line in subject.evidence
            ],
            "sanctions": accused and accused.sanctions.all(),
            "earlier": accused and others.filter(accused=accused).reverse()[:10],
        }

    def after_press(self, request: HttpRequest) -> str:
        return reverse("admin:games_report_changelist")

    def press_dismiss(self, report: Report, form: ActionForm) -> str:
        typed = form.cleaned_data["reason"]
        reason = usual_reasons.NOTHING if typed in ("", *_USUAL_REASONS.values()) else typed
        reports.resolve(form.moderator, report, reports.DISMISSED, reason, None)
        return _("The report is dismissed.")

    def press_sanction(self, report: Report, form: ActionForm) -> str:
        kind = form.sanction_kind
        reports.resolve(form.moderator, report, kind, form.required("reason"), form.length)
        words = {
            "warning": _("%(name)s has been given a warning."),
            "mute": _("%(name)s has been given a mute."),
            "ban": _("%(name)s has been given a ban."),
        }
        return words[kind] % {"name": report.accused_name}
