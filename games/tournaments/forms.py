from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.clubs.forms import GatheringForm
from games.models.choices import TIMERS
from games.tournaments.models import Tournament
from games.tournaments.services.planning import MAX_ROUNDS


class TournamentForm(GatheringForm):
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

    field_order = ["name", "round_count", "has_final", "timer", "game"]

    def __init__(self, data: QueryDict | None, like: Tournament) -> None:
        shape = {"round_count": like.round_count, "has_final": like.has_final}
        super().__init__(data, like, name=like.name, **shape)


class RoundForm(forms.Form):
    after = forms.IntegerField(label=pgettext_lazy("of a tournament", "Round"))
