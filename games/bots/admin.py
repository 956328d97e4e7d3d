from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.admin.edits import LogsNewValues
from config.runtime.tasks.queue import is_failing
from games.bots import trials
from games.catalog import GAMES
from games.models import BotProfile
from games.models.choices import BOT_LEVELS


class BotProfileForm(forms.ModelForm[BotProfile]):
    def clean(self) -> None:
        # Django skips a constraint on a read-only field, as the game is once a profile is saved.
        game, name = (self.cleaned_data.get(key) for key in ("game_key", "name"))
        others = BotProfile.objects.exclude(pk=self.instance.pk)
        if name and others.filter(game_key=game or self.instance.game_key, name__iexact=name):
            self.add_error("name", _("Another profile of this game has that name."))
        played = GAMES.get(game or self.instance.game_key)
        if played and self.cleaned_data.get("habit", "") not in ("", *played.roster.habits):
            self.add_error("habit", _("That habit belongs to another game."))


@admin.register(BotProfile)
class BotProfileAdmin(LogsNewValues[BotProfile]):
    change_form_template = "admin/bot_profile.html"
    list_display = ["name", "game_key", "rating", "level", "habit", "is_offered"]
    list_select_related = ["trial"]
    list_filter = ["game_key", "level", "is_offered"]
    actions = None
    form = BotProfileForm
    fieldsets = [
        (None, {"fields": ["name", "game_key", "face", "own_line", "is_offered"]}),
        (
            gettext_lazy("Skill"),
            {"fields": ["level", "memory", "mistakes", "boldness", "playouts"]},
        ),
        (gettext_lazy("Style"), {"fields": ["habit", "habit_rate"]}),
        (gettext_lazy("Pace"), {"fields": ["think_seconds", "tap_seconds"]}),
    ]

    def get_readonly_fields(self, request: HttpRequest, obj: BotProfile | None = None) -> list[str]:
        return ["game_key"] if obj else []  # It may be sitting at a table of that game.

    @admin.display(description=gettext_lazy("Rating"))
    def rating(self, profile: BotProfile) -> int | str:
        return _("Not yet rated") if (rating := profile.rating) is None else rating

    def save_model(self, request: HttpRequest, obj: BotProfile, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if obj.is_offered and obj.game_key in GAMES and obj.rating is None:
            trials.start_trial(obj)
            messages.info(request, _("A trial has begun. The profile is rated once that ends."))

    def get_urls(self) -> list[URLPattern]:
        trial = self.admin_site.admin_view(self.trial_view)
        return [path("<id:pk>/trial/", trial, name="games_botprofile_trial"), *super().get_urls()]

    def log_change(self, request: HttpRequest, obj: BotProfile, message: Any) -> Any:
        is_only_tried = "_try" in request.POST and not message
        return None if is_only_tried else super().log_change(request, obj, message)

    def response_change(self, request: HttpRequest, obj: BotProfile) -> HttpResponse:
        if "_try" not in request.POST:
            return super().response_change(request, obj)
        trials.start_trial(obj)
        return redirect("admin:games_botprofile_trial", obj.pk)

    def trial_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        profile = get_object_or_404(BotProfile, pk=pk)
        trial = trials.trial_of(profile)
        context: dict[str, Any] = {
            "title": _("Trial of %(profile)s") % {"profile": profile},
            "opts": self.opts,
            "profile": profile,
            "trial": trial,
        }
        if trial:
            context["level"] = dict(BOT_LEVELS).get(trial.traits["level"])
            context["habit"] = profile.game.roster.habits.get(trial.tried.habit)
            context["is_current"] = trial.measures(profile)
            if not trial.is_done and is_failing(trials.play_next_deal, trial.pk):
                messages.warning(request, _("This trial has failed, and will be tried again."))
        if result := trial and trials.win_share(trial):
            context |= {"share": 100 * result.share, "margin": round(100 * result.margin, 1)}
        response = render(
            request, "admin/bot_trial.html", self.admin_site.each_context(request) | context
        )
        if trial and not trial.is_done:
            response["Refresh"] = "2"
        return response
