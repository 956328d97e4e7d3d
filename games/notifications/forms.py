from collections.abc import Sequence
from datetime import time
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from accounts.models import User
from games.notices import Topic
from games.notifications import kinds
from games.notifications.models import Preferences, Way

# Each switch that the page had and how it stood, as in "news-mail:True". One that is off sends
# nothing, and an old page must undo no later choice.
SHOWN = "shown"


def _time_field(label: Any) -> forms.TimeField:
    widget = forms.TimeInput({"type": "time"}, "%H:%M")
    return forms.TimeField(label=label, required=False, widget=widget, input_formats=["%H:%M"])


class PreferencesForm(forms.Form):
    """A switch for each topic and way that the person can use, and their quiet hours."""

    is_quiet = forms.BooleanField(
        label=gettext_lazy("Keep quiet hours"),
        required=False,
        widget=forms.CheckboxInput({"role": "switch", "class": "switch"}),
    )
    quiet_from = _time_field(pgettext_lazy("quiet hours", "From"))
    quiet_until = _time_field(pgettext_lazy("quiet hours", "Until"))

    def __init__(self, user: User, ways: Sequence[Way], data: QueryDict | None) -> None:
        stored = Preferences.of(user)
        is_quiet = stored.quiet_from is not None
        hours = (stored.quiet_from, stored.quiet_until) if is_quiet else (time(22), time(8))
        initial = {"is_quiet": is_quiet, "quiet_from": hours[0], "quiet_until": hours[1]}
        super().__init__(data, initial=initial)
        self.ways, self._topics = ways, kinds.topics_for(user)
        self._shown = data.getlist(SHOWN) if data else []
        self._switches = {
            _name(topic, way): (topic, way)
            for topic in self._topics
            for way in ways
            if not (way == Way.MAIL and topic.is_fleeting)
        }
        for name, (topic, way) in self._switches.items():
            label = _("%(topic)s: %(way)s") % {"topic": topic.label, "way": way.label}
            self.fields[name] = forms.BooleanField(
                label=label, required=False, initial=stored.wants(topic, way)
            )

    def rows(self) -> list[tuple[Topic, list[forms.BoundField | None]]]:
        def switch(name: str) -> forms.BoundField | None:
            return self[name] if name in self.fields else None

        return [(each, [switch(_name(each, way)) for way in self.ways]) for each in self._topics]

    def clean(self) -> None:
        data = self.cleaned_data
        if data["is_quiet"] and not self.errors:
            if None in (data["quiet_from"], data["quiet_until"]):
                self.add_error(None, _("Say when your quiet hours begin and end."))
            elif data["quiet_from"] == data["quiet_until"]:
                self.add_error(None, _("Quiet hours can’t begin and end at the same time."))

    @property
    def switches(self) -> dict[tuple[Topic, Way], bool]:
        """Those that were switched."""
        data = self.cleaned_data
        return {
            key: data[name]
            for name, key in self._switches.items()
            if f"{name}:{not data[name]}" in self._shown
        }

    @property
    def quiet_hours(self) -> tuple[time | None, time | None] | None:
        """`None` if the page didn't ask."""
        data = self.cleaned_data
        if "is_quiet" not in self._shown:
            return None
        return (data["quiet_from"], data["quiet_until"]) if data["is_quiet"] else (None, None)


def _name(topic: Topic, way: Way) -> str:
    return f"{topic.key}-{way}"
