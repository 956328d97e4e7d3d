from django import forms
from django.utils.translation import gettext_lazy, pgettext_lazy

from games.models import Report


class NoteForm(forms.Form):
    note = forms.CharField(label=gettext_lazy("Note"), required=False, max_length=300)


class ReportForm(NoteForm):
    about = forms.ChoiceField(
        label=pgettext_lazy("what a report is about", "About"), choices=Report.About.choices
    )
