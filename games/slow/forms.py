from django import forms
from django.utils.translation import gettext_lazy as _

from games.catalog import GAMES

MOST_SEATS = max(game.max_seats for game in GAMES.values())


class StartForm(forms.Form):
    starts_with = forms.IntegerField(
        label=_("When it starts"), min_value=0, max_value=MOST_SEATS, required=False
    )


class BookmarkForm(forms.Form):
    match = forms.IntegerField()
    entry = forms.IntegerField(min_value=0)
    line = forms.IntegerField(min_value=0)
