import json
from collections import defaultdict
from collections.abc import Mapping
from typing import Any, TypedDict

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from accounts.forms import PlayerForm
from games.bots import profiles
from games.catalog import DEFAULT_GAME, GAMES
from games.engine.bots import CASUAL
from games.engine.game import AnyGame
from games.engine.options import Option, Options, Preset
from games.language import translate
from games.models import BotProfile, Room
from games.models.choices import SLOW_TIMERS, game_choices, timer_choices
from games.rooms.services.practice import DEFAULT_BOTS


class GameField(forms.TypedChoiceField):
    def __init__(self) -> None:
        super().__init__(
            label=gettext_lazy("Game"),
            choices=game_choices,
            coerce=GAMES.__getitem__,
            initial=DEFAULT_GAME.key,
        )


class GameForm(forms.Form):
    game = GameField()


class NewRoomForm(PlayerForm):
    game = GameField()


class OnlineRoomForm(NewRoomForm):
    timer = forms.TypedChoiceField(
        label=gettext_lazy("Pace"), coerce=int, required=False, empty_value=None
    )

    def __init__(self, request: HttpRequest, initial: Mapping[str, object]) -> None:
        super().__init__(request, initial=initial)
        field: Any = self.fields["timer"]
        if slow := [each for offered in SLOW_TIMERS for each in offered]:
            field.choices = [("", _("Live: everyone plays at once")), *slow]
        else:
            del self.fields["timer"]


class Listing(TypedDict):
    rank: int  # From the weakest in its game.
    about: str


def _listings() -> dict[str, dict[str, Listing]]:
    """By the profile's name, and then by each game that offers one of that name."""
    found: dict[str, dict[str, Listing]] = defaultdict(dict)
    for game in GAMES.values():
        for rank, profile in enumerate(profiles.offered(game)):
            found[profile.name][game.key] = Listing(rank=rank, about=_about(profile))
    return dict(found)


def _about(profile: BotProfile) -> str:
    if (rating := profile.rating) is None:
        return profile.line
    return _("Rated %(rating)d. %(line)s") % {"rating": rating, "line": profile.line}


class ProfileSelect(forms.Select):
    """Each option has its listings, so that the page can show those of the chosen game."""

    listings: dict[str, dict[str, Listing]]

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **kwargs)
        option["attrs"]["data-listings"] = json.dumps(self.listings[value], ensure_ascii=False)
        return option


class PracticeForm(NewRoomForm):
    bots = forms.TypedChoiceField(
        label=gettext_lazy("Number of bots"),
        coerce=int,
        initial=DEFAULT_BOTS,
        choices=[(n, n) for n in range(1, max(game.max_seats for game in GAMES.values()))],
    )

    profile = forms.ChoiceField(
        label=gettext_lazy("Opponent, easiest first"),
        required=False,
        widget=ProfileSelect,
        error_messages={
            "invalid_choice": gettext_lazy("That kind of bot is no longer on offer. Pick another.")
        },
    )

    speed = forms.ChoiceField(
        label=gettext_lazy("Their speed"),
        choices=Room.Speed,
        initial=Room.Speed.NORMAL,
        required=False,
    )
    shows_seen = forms.BooleanField(
        label=gettext_lazy("Keep showing the cards I have seen"),
        required=False,
        widget=forms.CheckboxInput({"class": "switch", "role": "switch"}),
    )

    def __init__(self, request: HttpRequest, initial: Mapping[str, object]) -> None:
        super().__init__(request, initial={**initial, **request.GET.dict()})
        # From a link it is text, and any text would tick the switch.
        self.initial["shows_seen"] = self.fields["shows_seen"].clean(self.initial.get("shows_seen"))
        field: Any = self.fields["profile"]
        field.widget.listings = listings = _listings()
        field.choices = [(name, translate(name)) for name in listings]
        field.initial = getattr(profiles.find(DEFAULT_GAME, level=CASUAL), "name", None)
        chosen = listings.get(self["profile"].value(), {}).get(self["game"].value())
        # Never empty, so that the page has a place to describe the next choice.
        self["profile"].help_text = chosen["about"] if chosen else " "

    def clean(self) -> None:
        game, bots = self.cleaned_data.get("game"), self.cleaned_data.get("bots")
        if game and bots and bots + 1 not in game.seats:
            words = ngettext(
                "%(game)s is for %(fewest)d to %(most)d players, "
                "so pick %(fewest_bots)d to %(most_bots)d bot.",
                "%(game)s is for %(fewest)d to %(most)d players, "
                "so pick %(fewest_bots)d to %(most_bots)d bots.",
                game.max_seats - 1,
            )
            seats = {"game": game.name, "fewest": game.seats[0], "most": game.max_seats}
            span = {"fewest_bots": game.seats[0] - 1, "most_bots": game.max_seats - 1}
            self.add_error("bots", words % (seats | span))


class OptionField(forms.TypedChoiceField):
    def __init__(self, option: Option, *, required: bool = True) -> None:
        values = {str(value): value for value, _ in option.choices}
        super().__init__(
            label=translate(option.label),
            choices=option.choices,
            coerce=values.__getitem__,
            required=required,
            empty_value=None,
        )


class RulesForm(forms.Form):
    """A preset, single options, or both."""

    def __init__(self, game: AnyGame, data: Any) -> None:
        super().__init__(data)
        self.game = game
        presets = {preset.key: preset for preset in game.presets}
        self.fields["preset"] = forms.TypedChoiceField(
            label=_("Rules"),
            choices=[(key, key) for key in presets],
            coerce=presets.__getitem__,
            required=False,
            empty_value=None,
        )
        self.fields |= {each.key: OptionField(each, required=False) for each in game.all_options}

    @property
    def preset(self) -> Preset | None:
        return self.cleaned_data.get("preset")

    @property
    def singles(self) -> Options:
        given = {each.key: self.cleaned_data.get(each.key) for each in self.game.all_options}
        return {key: value for key, value in given.items() if value is not None}

    @property
    def options(self) -> Options:
        """The chosen options, with the default for any that were left out."""
        return self.game.clean_options({**getattr(self.preset, "options", {}), **self.singles})


class SettingsForm(forms.Form):
    """A room's settings, with a field for each of its game's options."""

    timer = forms.TypedChoiceField(label=gettext_lazy("Timer"), choices=timer_choices, coerce=int)
    is_public = forms.BooleanField(required=False)
    is_rated = forms.BooleanField(required=False)

    def __init__(self, game: AnyGame, data: Any) -> None:
        super().__init__(data)
        self.game = game
        self.fields |= {option.key: OptionField(option) for option in game.options}

    @property
    def options(self) -> Options:
        return {option.key: self.cleaned_data[option.key] for option in self.game.options}

    @property
    def settings(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.base_fields}


class StarterForm(forms.Form):
    seat = forms.IntegerField(label=gettext_lazy("Who starts"), required=False)


class DoorForm(forms.Form):
    is_locked = forms.BooleanField(required=False)
    registered_only = forms.BooleanField(required=False)
    quick_chat_only = forms.BooleanField(required=False)
