"""Learn, in chapters, and trying a position again."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.decorators import SignedInRequest
from accounts.guests import current_user
from games.coach.forms import ChapterForm, PositionForm
from games.coach.services import lessons, retries
from games.errors import Refused
from games.matches.services import replays
from games.models import Room
from games.rooms.views.common import from_current_page, room_action
from games.screens.presenters import presenter_of
from games.shortcuts import cleaned, game_or_404, plain, refusal_shown_on


def learn(request: HttpRequest, game: str) -> HttpResponse:
    taught = game_or_404(game)
    form = ChapterForm(request, taught)
    if form.is_valid():
        with refusal_shown_on(form):
            return redirect(lessons.start(form.player(), taught, form.cleaned_data["chapter"]))
    chapters = presenter_of(game).CHAPTERS
    finished = lessons.finished(current_user(request), taught)
    context = {
        "form": form,
        "game": taught,
        "chapters": chapters,
        "finished": finished,
        "upcoming": next((key for key in chapters if key not in finished), ""),
    }
    return render(request, "coach/learn.html", context)


@room_action
@from_current_page
def next_chapter(request: SignedInRequest, room: Room) -> None:
    lessons.start_next_chapter(room, request.user)


@require_POST
def retry(request: HttpRequest, key: str) -> HttpResponse:
    user = current_user(request)
    try:
        found = replays.find(key, user)
    except Refused as refusal:
        return plain(str(refusal), 403)
    if user is None or found is None or not retries.may_try(found):
        return plain(_("You can try again only in your own matches."), 403)
    try:
        at = cleaned(PositionForm(request.POST))
        room = retries.start(user, found, at["seat"] - 1, at["round"] - 1, at["move"])
    except Refused as refusal:
        return plain(str(refusal), 409)
    if "HX-Request" in request.headers:
        return HttpResponse(status=204, headers={"HX-Redirect": room.get_absolute_url()})
    return redirect(room)
