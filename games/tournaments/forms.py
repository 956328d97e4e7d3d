from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.time_zones import known_zones
from games import clock
from games.clubs.forms import PLANNED_AHEAD, GatheringForm, is_skipped
from games.clubs.models.bases import Gathering
from games.models.choices import TIMERS
from games.tournaments.models import Tournament
from games.tournaments.services.planning import MAX_ROUNDS

PICKED = "%Y-%m-%dT%H:%M"  # As a browser's picker sends it.


class TournamentForm(GatheringForm):
    # The zone that the page was drawn in, as the browser's may change before it is sent.
    zone = forms.CharField(required=False, widget=forms.HiddenInput)
    starts_at = forms.CharField(
        label=_("Start time"), required=False, widget=forms.TextInput({"type": "datetime-local"})
    )
    round_count = forms.TypedChoiceField(
        label=_("Rounds of the tournament"),
        choices=[(n, n) for n in range(1, MAX_ROUNDS + 1)],
        coerce=int,
        help_text=_("In each, everyone plays one match at a new table."),
    )
    has_final = forms.TypedChoiceField(
        label=_("Final"),
        choices=[(True, _("The best four play a final")), (False, _("No final"))],
        coerce="True".__eq__,
    )
    # Without one, anybody could hold up the rest.
    timer = forms.TypedChoiceField(
        label=_("Turn timer"), choices=[each for each in TIMERS if each[0]], coerce=int
    )

    field_order = [
        "name",
        "starts_at",
        "round_count",
        "has_final",
        "timer",
        "is_listed",
        "description",
        "game",
    ]

    def __init__(self, data: QueryDict | None, like: Tournament) -> None:
        shape = {"round_count": like.round_count, "has_final": like.has_final}
        zone = data.get("zone") if data else None
        self._zone = ZoneInfo(zone) if zone in known_zones() else timezone.get_current_timezone()
        self._start = like.starts_at if like.is_scheduled else None
        shown = self._start and self._start.astimezone(self._zone).strftime(PICKED)
        super().__init__(data, like, name=like.name, zone=str(self._zone), starts_at=shown, **shape)
        words = gettext(
            "In your time zone, %(zone)s. It then begins by itself. "
            "Leave it empty to start it by hand."
        )
        self.fields["starts_at"].help_text = words % {"zone": str(self._zone).replace("_", " ")}

    def _why_unlisted(self, like: Gathering) -> str | None:
        if isinstance(like, Tournament) and like.club and not like.club.is_listed:
            return gettext("It can be listed for visitors only if its club is.")
        return super()._why_unlisted(like)

    def clean_starts_at(self) -> datetime | None:
        """If the clocks repeat the time, it means the first."""
        typed = self.cleaned_data["starts_at"].replace(" ", "T")
        if not typed:
            return None
        if typed == self.initial["starts_at"]:  # It may have come by now.
            return self._start
        try:
            local = datetime.strptime(typed, PICKED).replace(tzinfo=self._zone)
        except ValueError:
            words = gettext("Give a date and a time, such as 2027-06-25 19:30.")
            raise ValidationError(words) from None
        if local <= clock.now_datetime():
            raise ValidationError(gettext("That time has already passed."))
        if local > clock.now_datetime() + PLANNED_AHEAD:
            raise ValidationError(gettext("Pick a date in the next two years."))
        if is_skipped(local):
            raise ValidationError(gettext("The clocks go forward that night, and skip that time."))
        return local.astimezone(UTC)

    def clean(self) -> None:
        super().clean()
        self.cleaned_data.pop("zone", None)


class RoundForm(forms.Form):
    after = forms.IntegerField(label=pgettext_lazy("of a tournament", "Round"))
