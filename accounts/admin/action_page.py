"""The base of moderation pages, which show what happened and have buttons to act on it."""

from datetime import timedelta
from typing import Any, TypeVar

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import models, transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from accounts import usual_reasons
from accounts.forms import posted
from accounts.models import Sanction, User
from accounts.text import tidy

ModelT = TypeVar("ModelT", bound=models.Model)

LENGTHS = [
    (24, gettext_lazy("1 day")),
    (1, gettext_lazy("1 hour")),
    (168, gettext_lazy("1 week")),
    (720, gettext_lazy("30 days")),
    (0, gettext_lazy("Until lifted")),
]


class ActionForm(forms.Form):
    """The form behind all of a page's buttons. Each posts "name" or "name:argument" as `do`."""

    reason = forms.CharField(max_length=300, required=False, widget=forms.TextInput({"size": 60}))
    hours = forms.TypedChoiceField(
        label=pgettext_lazy("how long", "For"), choices=LENGTHS, coerce=int, required=False
    )
    text = forms.CharField(max_length=200, required=False)

    def __init__(self, request: HttpRequest, initial: dict[str, str] | None) -> None:
        super().__init__(posted(request), initial=initial)
        assert isinstance(request.user, User)
        self.request, self.moderator = request, request.user
        self.button, _colon, self._argument = request.POST.get("do", "").partition(":")

    def clean_reason(self) -> str:
        return usual_reasons.to_store(self.cleaned_data["reason"])

    def required(self, name: str) -> str:
        """The value of a field that this button can't do without."""
        if value := tidy(self.cleaned_data[name]):
            return value
        raise ValidationError(
            _("Give a reason first.") if name == "reason" else _("Type the text first.")
        )

    @property
    def chosen_id(self) -> int:
        return int(self._argument[:15]) if self._argument.isdecimal() else -1

    @property
    def sanction_kind(self) -> str:
        if self._argument not in Sanction.Kind.values:
            raise ValidationError(_("Choose a warning, a mute or a ban."))
        return self._argument

    @property
    def length(self) -> timedelta | None:
        hours = self.cleaned_data["hours"]
        return None if hours == 0 else timedelta(hours=hours or 24)


class ReadOnlyAdmin(admin.ModelAdmin[ModelT]):
    actions = None

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: ModelT | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: ModelT | None = None) -> bool:
        return False


class ActionPageAdmin(admin.ModelAdmin[ModelT]):
    """Shows a page of buttons in place of the change form.

    A button calls the method `press_<name>(subject, form)` in a transaction. That returns a message
    for the moderator, or a response.
    """

    page_template: str
    action_permission: str
    refusals: tuple[type[Exception], ...] = (PermissionDenied,)

    def page_context(self, request: HttpRequest, subject: ModelT) -> dict[str, Any]:
        return {}

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Only the list's own filters. A hand-made one could probe hidden columns.
        own = (getattr(each, "parameter_name", each) for each in self.list_filter)
        return lookup.removesuffix("__exact") in own

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if (subject := self.get_object(request, object_id)) is None:
            raise Http404
        context: dict[str, Any] = {"title": str(subject), **self.page_context(request, subject)}
        form = ActionForm(request, context.get("initial"))
        if form.is_bound and (done := self._press(request, subject, form)):
            return done
        context |= {"form": form, "subject": subject, "opts": self.opts}
        context["may_act"] = request.user.has_perm(self.action_permission)
        return render(request, self.page_template, self.admin_site.each_context(request) | context)

    def _press(
        self, request: HttpRequest, subject: ModelT, form: ActionForm
    ) -> HttpResponse | None:
        if not form.moderator.has_perm(self.action_permission):
            raise PermissionDenied
        press = getattr(self, f"press_{form.button}", None)
        if not form.is_valid() or press is None:
            return None
        try:
            with transaction.atomic():
                outcome = press(subject, form)
        except ValidationError as error:
            form.add_error(None, error)
            return None
        except self.refusals as refusal:
            form.add_error(None, str(refusal))
            return None
        if isinstance(outcome, HttpResponse):
            return outcome
        messages.success(request, outcome)
        return redirect(self.after_press(request))

    def after_press(self, request: HttpRequest) -> str:
        return request.path
