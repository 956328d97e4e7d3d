from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.forms import PlayerForm
from games.catalog import GAMES


class JoinForm(PlayerForm):
    # The page has a button for each choice. None is a wish for any game.
    game = forms.MultipleChoiceField(
        required=False,
        choices=[(key, key) for key in GAMES],
        error_messages={"invalid_choice": _("This site has no such game. Pick one below.")},
    )

    def clean_game(self) -> list[str]:
        return [key for key in GAMES if key in (self.cleaned_data["game"] or GAMES)]
