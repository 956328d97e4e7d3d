from datetime import UTC, datetime, timedelta
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from accounts.forms import PlayerForm
from accounts.likeness import name_key
from accounts.models import SiteSwitches, User
from accounts.text import tidy
from accounts.time_zones import known_zones
from games import clock
from games.catalog import GAMES
from games.clubs.models import Night
from games.clubs.models.bases import MAX_ANNOUNCEMENT, MAX_DESCRIPTION, MAX_NAME, Gathering
from games.clubs.models.night import MAX_NOTE
from games.clubs.services.boards import POSTS
from games.clubs.services.publicity import Listing
from games.models.choices import timer_choices
from games.rooms.forms import GameField, RulesForm
from games.screens.house_rules import HouseRules

PLANNED_AHEAD = timedelta(days=2 * 366)
MAX_LINES = 10  # Of an announcement.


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

    timer = forms.TypedChoiceField(
        label=gettext_lazy("Turn timer"), choices=timer_choices, coerce=int
    )
    game = GameField()
    is_listed = forms.TypedChoiceField(
        label=gettext_lazy("Who can find it"),
        choices=[
            (False, gettext_lazy("Only people with the link")),
            (True, gettext_lazy("Everyone, on the Clubs page")),
        ],
        coerce="True".__eq__,
        required=False,
        help_text=gettext_lazy(
            "If everyone can find it, anyone can join, and then sees its people and matches."
        ),
    )
    description = LineField(
        MAX_DESCRIPTION,
        label=gettext_lazy("Description"),
        required=False,
        help_text=gettext_lazy("Visitors see this beside its name, game and size."),
    )

    field_order = ["name", "is_listed", "description", "timer", "game"]

    def __init__(self, data: QueryDict | None, like: Gathering, **initial: object) -> None:
        initial |= {"is_listed": like.is_listed, "description": like.description}
        super().__init__(data, initial={"game": like.game_key, "timer": like.timer, **initial})
        self._options = {like.game_key: like.options}
        site_lists = SiteSwitches.current().public_rooms
        self.why_unlisted = self._why_unlisted(like) if site_lists else None
        if self.why_unlisted or not site_lists:
            del self.fields["is_listed"], self.fields["description"]

    def _why_unlisted(self, like: Gathering) -> str | None:
        if like.unlisted_by_staff:
            return _("A moderator has unlisted it, so only people with the link can find it.")
        return None

    def clean(self) -> None:
        data = self.cleaned_data
        if "is_listed" in data and "description" in data:
            data["listing"] = Listing(bool(data.pop("is_listed")), data.pop("description"))
        if game := self.cleaned_data.get("game"):
            rules = RulesForm(game, self.data)
            if not rules.is_valid():
                raise ValidationError(_("Those rules aren’t on offer. Pick them again."))
            self.cleaned_data["options"] = self._options[game.key] = rules.options

    @property
    def offered_rules(self) -> list[HouseRules]:
        return [HouseRules.of(game, self._options.get(key, {})) for key, game in GAMES.items()]


class LinesField(forms.CharField):
    """A few lines of text, each cleaned of invisible characters. Blank lines are dropped."""

    def to_python(self, value: Any) -> str:
        text = super().to_python(value) or ""
        if len(text) > 10 * MAX_ANNOUNCEMENT:  # It is refused anyway.
            return text
        return "\n".join(filter(None, map(tidy, text.splitlines())))


class AnnouncementForm(forms.Form):
    text = LinesField(
        label=gettext_lazy("Announcement"),
        max_length=MAX_ANNOUNCEMENT,
        widget=forms.Textarea({"rows": 6, "dir": "auto", "autofocus": True}),
        error_messages={"required": gettext_lazy("Type a message first.")},
    )

    def __init__(self, data: QueryDict | None) -> None:
        super().__init__(data)
        limits = {"characters": MAX_ANNOUNCEMENT, "lines": MAX_LINES, "posts": POSTS.most}
        words = _(
            "Plain text, up to %(characters)d characters on %(lines)d lines. "
            "There can be %(posts)d a day."
        )
        self.fields["text"].help_text = words % limits

    def clean_text(self) -> str:
        text: str = self.cleaned_data["text"]
        if len(text.splitlines()) > MAX_LINES:
            words = ngettext(
                "An announcement can have %(count)d line.",
                "An announcement can have %(count)d lines.",
                MAX_LINES,
            )
            raise ValidationError(words % {"count": MAX_LINES})
        return text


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


def is_skipped(local: datetime) -> bool:
    """Say whether the clocks go forward over this time."""
    return local.astimezone(UTC).astimezone(local.tzinfo) != local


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
        is_new_time = {"day", "time", "zone"} & set(self.changed_data)
        if abs(night.day - now.date()) > PLANNED_AHEAD:
            self.add_error("day", _("Pick a date in the next two years."))
        elif night.next_day(now) is None:
            self.add_error("day", _("That time has already passed."))
        elif is_new_time and is_skipped(night.start_on(night.day)):
            self.add_error("time", _("The clocks go forward that night, and skip that time."))


class AnswerForm(forms.Form):
    starts_at = forms.DateTimeField()
    answer = forms.ChoiceField(choices=[("yes", "yes"), ("no", "no")])
