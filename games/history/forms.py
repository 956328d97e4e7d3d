from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext, pgettext_lazy

from accounts.forms import PlayerForm
from accounts.guests import current_user
from accounts.limits import address_of
from games.engine.record import MAX_BYTES
from games.errors import Refused
from games.history.services import imports
from games.models.choices import game_choices


class HistoryFilter(forms.Form):
    game = forms.ChoiceField(
        label=gettext_lazy("Game"),
        required=False,
        choices=lambda: [("", pgettext("game", "Any")), *game_choices()],
    )
    result = forms.ChoiceField(
        label=gettext_lazy("Result"),
        required=False,
        choices=[
            ("", pgettext_lazy("result", "Any")),
            ("won", gettext_lazy("Won")),
            ("lost", gettext_lazy("Lost")),
            ("abandoned", gettext_lazy("Abandoned")),
            ("void", pgettext_lazy("a match", "Void")),
        ],
    )
    opponent = forms.CharField(label=gettext_lazy("Opponent"), required=False, max_length=40)
    since = forms.DateField(
        label=pgettext_lazy("date", "From"),
        required=False,
        widget=forms.DateInput({"type": "date"}),
    )
    until = forms.DateField(
        label=pgettext_lazy("date", "To"), required=False, widget=forms.DateInput({"type": "date"})
    )

    def clean(self) -> None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and until < since:
            self.add_error("until", _("This is before the first date."))


class ImportForm(PlayerForm):
    file = forms.FileField(label=gettext_lazy("A record file"), required=False)
    text = forms.CharField(
        label=gettext_lazy("Or paste one"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6}),
    )

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request, files=request.FILES or None)

    def clean(self) -> None:
        file, text = self.cleaned_data.get("file"), self.cleaned_data.get("text", "")
        if not file and not text.strip():
            raise ValidationError(_("Choose a file, or paste a record."))
        if not imports.IMPORTS.spend(address_of(self.request)):
            raise ValidationError(
                _("That’s a lot of imports from your network. Try again in an hour.")
            )
        try:
            if user := current_user(self.request):
                imports.require_under_limit(user)
            self.record = imports.check(file.read(MAX_BYTES + 1) if file else text.encode())
        except Refused as refusal:
            raise ValidationError(str(refusal)) from None
