from datetime import UTC, timedelta
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.forms import PlayerForm
from accounts.likeness import name_key
from accounts.models import User
from accounts.text import tidy
from accounts.time_zones import known_zones
from games import clock
from games.catalog import GAMES
from games.clubs.models import Night
from games.clubs.models.bases import MAX_NAME, Gathering
from games.clubs.models.night import MAX_NOTE
from games.models.choices import TIMERS
from games.rooms.forms import GameField, RulesForm
from games.screens.house_rules import HouseRules

PLANNED_AHEAD = timedelta(days=2 * 366)


class LineField(forms.CharField):
    """One line of text, cleaned of invisible characters."""

    def __init__(self, most: int = MAX_NAME, **kwargs: Any) -> None:
        super().__init__(max_length=most, widget=forms.TextInput({"dir": "auto"}), **kwargs)

    def to_python(self, value: Any) -> str:
        text = super().to_python(value) or ""
        if len(text) > 10 * MAX_NOTE:  # Tidying a huge one is slow, and it is refused anyway.
            return text
        return tidy(text) if name_key(text) else ""


class NameForm(forms.Form):
    name = LineField(label=gettext_lazy("Name"))


class GatheringForm(NameForm):
    """Asks for a name, a game, its rules and a timer. Each game has its own picker of rules."""

    timer = forms.TypedChoiceField(label=gettext_lazy("Turn timer"), choices=TIMERS, coerce=int)
    game = GameField()

    def __init__(self, data: QueryDict | None, like: Gathering, **initial: object) -> None:
        super().__init__(data, initial={"game": like.game_key, "timer": like.timer, **initial})
        self._options = {like.game_key: like.options}

    def clean(self) -> None:
        if game := self.cleaned_data.get("game"):
            rules = RulesForm(game, self.data)
            if not rules.is_valid():
                raise ValidationError(_("Those rules aren’t on offer. Pick them again."))
            self.cleaned_data["options"] = self._options[game.key] = rules.options

    @property
    def offered_rules(self) -> list[HouseRules]:
        return [HouseRules.of(game, self._options.get(key, {})) for key, game in GAMES.items()]


class JoinForm(PlayerForm):
    """Refuses a new guest whose nickname looks like the name of a participant."""

    def __init__(self, request: HttpRequest, participants: QuerySet[Any], if_taken: str) -> None:
        super().__init__(request)
        self._others = User.objects.filter(pk__in=participants.values("user"))
        self._if_taken = if_taken

    def clean_nickname(self) -> str:
        nickname = super().clean_nickname()
        if self._others.filter(User.looks_like(nickname)).exists():
            raise ValidationError(self._if_taken)
        return nickname


class SeasonForm(forms.Form):
    after = forms.IntegerField(widget=forms.HiddenInput)
    name = LineField(label=gettext_lazy("Name of the new season"), required=False)


def _zone_choices() -> list[tuple[str, str]]:
    return [(zone, zone.replace("_", " ")) for zone in sorted(known_zones() - {"localtime"})]


def _is_skipped(night: Night) -> bool:
    start = night.start_on(night.day)
    return start.astimezone(UTC).astimezone(start.tzinfo) != start


class NightForm(forms.ModelForm[Night]):
    name = LineField(
        label=gettext_lazy("Name"),
        required=False,
        help_text=gettext_lazy("Left empty, it is called “Game night”."),
    )
    day = forms.DateField(
        label=gettext_lazy("Date"),
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        input_formats=["%Y-%m-%d"],  # As a date picker sends it. "05/06" can be May or June.
        error_messages={
            "invalid": gettext_lazy("Give the date as year, month and day, such as 2027-06-25.")
        },
    )
    time = forms.TimeField(
        label=gettext_lazy("Time"), widget=forms.TimeInput({"type": "time"}, "%H:%M")
    )
    zone = forms.ChoiceField(
        label=gettext_lazy("Time zone"),
        choices=_zone_choices,
        widget=forms.Select({"translate": "no"}),
        help_text=gettext_lazy("It keeps to the clocks there. Each member sees it in their own."),
    )
    is_weekly = forms.TypedChoiceField(
        label=gettext_lazy("How often"),
        choices=[(False, gettext_lazy("Once")), (True, gettext_lazy("Every week"))],
        coerce="True".__eq__,
    )
    note = LineField(MAX_NOTE, label=gettext_lazy("Where, or what to bring"), required=False)

    class Meta:
        model = Night
        fields = ["name", "day", "time", "zone", "is_weekly", "note"]

    def clean(self) -> None:
        if self.errors:
            return
        night, now = Night(**self.cleaned_data), clock.now_datetime()
        if abs(night.day - now.date()) > PLANNED_AHEAD:
            self.add_error("day", _("Pick a date in the next two years."))
        elif night.next_day(now) is None:
            self.add_error("day", _("That time has already passed."))
        elif {"day", "time", "zone"} & set(self.changed_data) and _is_skipped(night):
            self.add_error("time", _("The clocks go forward that night, and skip that time."))


class AnswerForm(forms.Form):
    starts_at = forms.DateTimeField()
    answer = forms.ChoiceField(choices=[("yes", "yes"), ("no", "no")])
