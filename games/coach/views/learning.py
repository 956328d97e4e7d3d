"""Learn, in chapters, and trying a position again."""

from collections.abc import Mapping
from typing import NamedTuple, Self

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.decorators import SignedInRequest
from accounts.guests import current_user
from accounts.models import User
from games.catalog import GAMES
from games.coach.forms import ChapterForm, PositionForm
from games.coach.services import lessons, retries
from games.engine.game import AnyGame
from games.errors import Refused
from games.matches.services import replays
from games.models import Room
from games.rooms.views.common import from_current_page, room_action
from games.screens.board import Chapter
from games.screens.presenters import presenter_of
from games.shortcuts import cleaned, game_or_404, plain, refusal_shown_on


class Course(NamedTuple):
    game: AnyGame
    chapters: Mapping[str, Chapter]
    finished: set[str]

    @classmethod
    def of(cls, game: AnyGame, user: User | None) -> Self:
        return cls(game, presenter_of(game.key).CHAPTERS, lessons.finished(user, game))

    @property
    def upcoming(self) -> str:
        return next((key for key in self.chapters if key not in self.finished), "")


def overview(request: HttpRequest) -> HttpResponse:
    courses = [Course.of(game, current_user(request)) for game in GAMES.values()]
    return render(request, "coach/lessons.html", {"courses": courses})


def learn(request: HttpRequest, game: str) -> HttpResponse:
    taught = game_or_404(game)
    form = ChapterForm(request, taught)
    if form.is_valid():
        with refusal_shown_on(form):
            return redirect(lessons.start(form.player(), taught, form.cleaned_data["chapter"]))
    course = Course.of(taught, current_user(request))
    # A visitor who picked a chapter comes here to give a nickname.
    picked = course.chapters.get(key := request.GET.get("chapter", ""))
    context = {"form": form, "game": taught, "course": course, "picked": picked and (key, picked)}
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
