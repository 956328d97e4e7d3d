"""Game nights, and their calendar feed."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.forms import posted
from accounts.languages import is_offered
from accounts.models import Sanction
from config.runtime.origin import public_origin_of
from games import clock
from games.clubs.forms import AnswerForm, NightForm
from games.clubs.models import Member, Night, Role
from games.clubs.services import nights
from games.clubs.views.common import club_action, club_page, show
from games.errors import Refused
from games.shortcuts import cleaned, refusal_shown_on


@club_page(Role.ORGANISER)
def plan(request: HttpRequest, me: Member, night_id: int | None = None) -> HttpResponse:
    initial: dict[str, object]
    if night_id is None:
        night, initial = Night(), {"time": "19:30", "zone": timezone.get_current_timezone_name()}
    else:
        try:
            night = nights.find(me.club, night_id)
        except Refused as refusal:
            messages.error(request, str(refusal))
            return redirect(me.club)
        initial = {"day": night.next_day(clock.now_datetime()) or night.day}
    form = NightForm(posted(request), instance=night, initial=initial)
    if form.is_valid():
        with refusal_shown_on(form):
            nights.save(me, form.instance)
            return redirect(me.club)
    return show(request, me, "night.html", form=form, night=night)


@club_action(Role.ORGANISER)
def cancel(request: HttpRequest, me: Member, night_id: int) -> str:
    nights.cancel(me, night_id)
    return _("The game night is cancelled.")


@club_action()
def answer(request: HttpRequest, me: Member, night_id: int) -> HttpResponse:
    data = cleaned(AnswerForm(request.POST))
    nights.answer(me, night_id, data["starts_at"], is_coming=data["answer"] == "yes")
    return redirect(reverse("club", args=[me.club.slug], fragment=f"night-{night_id}"))


@never_cache
def feed(request: HttpRequest, calendar: str) -> HttpResponse:
    """Serve the calendar. Each member has an address of their own, which works until they leave."""
    from games.clubs.services import calendar_feed  # Loaded on first use, to save memory.

    members = Member.objects.current().filter(user__is_active=True, club__closed_by_staff=False)
    unbanned = members.exclude(user__in=Sanction.objects.bans().values("user"))
    member = get_object_or_404(unbanned, calendar_key=calendar)
    # A calendar app seldom names a language, so the address holds that of the page it came from.
    wishes = member.user and member.user.language, request.GET.get("language")
    language = next((each for each in wishes if each and is_offered(each)), request.LANGUAGE_CODE)
    with translation.override(language):
        address = public_origin_of(request) + member.club.get_absolute_url()
        text = calendar_feed.write(member.club, address)
    return HttpResponse(text, "text/calendar; charset=utf-8")
