from typing import Any

from django import forms
from django.http import HttpRequest

from accounts.forms import PlayerForm
from games.catalog import DEFAULT_GAME, GAMES
from games.engine.game import AnyGame
from games.engine.options import Options
from games.models.choices import TIMERS, game_choices


class GameField(forms.TypedChoiceField):
    def __init__(self) -> None:
        super().__init__(choices=game_choices, coerce=GAMES.__getitem__, initial=DEFAULT_GAME.key)


class GameForm(forms.Form):
    game = GameField()


class NewRoomForm(PlayerForm):
    game = GameField()


class PracticeForm(NewRoomForm):
    bots = forms.TypedChoiceField(
        label="Number of bots",
        coerce=int,
        initial=3,
        choices=[(n, n) for n in range(1, max(game.max_seats for game in GAMES.values()))],
    )

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request, initial=request.GET.dict())

    def clean(self) -> None:
        game, bots = self.cleaned_data.get("game"), self.cleaned_data.get("bots")
        if game and bots and bots + 1 not in game.seats:
            span = f"{game.seats[0] - 1} to {game.max_seats - 1}"
            self.add_error("bots", f"{game.name} is for {game.seat_range}, so pick {span} bots.")


class SettingsForm(forms.Form):
    """A room's settings, with a field for each of its game's options."""

    timer = forms.TypedChoiceField(choices=TIMERS, coerce=int)
    is_public = forms.BooleanField(required=False)

    def __init__(self, game: AnyGame, data: Any) -> None:
        super().__init__(data)
        self.game = game
        for option in game.options:
            values = {str(value): value for value, _ in option.choices}
            self.fields[option.key] = forms.TypedChoiceField(
                label=option.label, choices=option.choices, coerce=values.__getitem__
            )

    @property
    def options(self) -> Options:
        return {option.key: self.cleaned_data[option.key] for option in self.game.options}
