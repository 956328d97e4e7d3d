from django import forms
from django.utils.translation import gettext_lazy as _

LONGEST_NAME = 150
LARGEST_ID = 2**63 - 1


class NameForm(forms.Form):
    username = forms.CharField(
        label=_("Their username"),
        max_length=LONGEST_NAME,
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none"}),
    )


class InviteForm(forms.Form):
    """A registered person by name, or anyone from a list by id, as guests may share a name."""

    username = forms.CharField(label=_("Their username"), max_length=LONGEST_NAME, required=False)
    user = forms.IntegerField(label=_("Player"), min_value=1, max_value=LARGEST_ID, required=False)


class SearchForm(forms.Form):
    search = forms.CharField(label=_("Find by name"), max_length=LONGEST_NAME, required=False)
