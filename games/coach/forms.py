from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from accounts.forms import PlayerForm
from games.engine.game import AnyGame


class ChapterForm(PlayerForm):
    def __init__(self, request: HttpRequest, game: AnyGame) -> None:
        super().__init__(request)
        self.game = game

    def clean(self) -> None:
        """The chapter is named by the button that was pressed."""
        chapter = self.cleaned_data["chapter"] = self.data.get("chapter", "")
        if chapter and chapter not in self.game.lessons:
            self.add_error(None, _("There is no such chapter. Pick one from the list."))


class PositionForm(forms.Form):
    """A position as a replay's address gives it, where rounds and seats count from 1."""

    round = forms.IntegerField(label=pgettext_lazy("a field", "Round"))
    move = forms.IntegerField(label=gettext_lazy("Move"))
    seat = forms.IntegerField(label=gettext_lazy("Seat"))
