from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.forms import PlayerForm
from accounts.guests import current_user
from games.catalog import GAMES
from games.climb.models import Challenge
from games.climb.services import challenges
from games.climb.services.progress import Progress, face_of, usual_game
from games.models import BotProfile
from games.shortcuts import game_or_404, refusal_shown_on


@never_cache
@require_safe
def climb(request: HttpRequest, game: str = "") -> HttpResponse:
    user = current_user(request)
    progress = Progress(game_or_404(game) if game else usual_game(user), user)
    return render(request, "climb/climb.html", {"progress": progress, "games": GAMES.values()})


@never_cache
def challenge(request: HttpRequest, game: str, opponent_id: int) -> HttpResponse:
    """A GET introduces the opponent. A POST starts a challenge, or returns to it."""
    played = game_or_404(game)
    offered = BotProfile.objects.filter(game_key=played.key, is_offered=True)
    if (opponent := offered.filter(pk=opponent_id).first()) is None:
        messages.error(request, _("That opponent is no longer on offer. Pick another."))
        return redirect("climb_game", played.key)
    form = PlayerForm(request)
    if form.is_valid():
        with refusal_shown_on(form):
            challenges.require_open_to_challenge(opponent)  # Before a visitor is made a guest.
            room = challenges.start(form.player(), opponent).match.room
            assert room
            return redirect(room)
    progress = Progress(played, current_user(request))
    context = {
        "progress": progress,
        "opponent": opponent,
        "face": face_of(opponent),
        "record": progress.record_against(opponent),
        "form": form,
    }
    return render(request, "climb/challenge.html", context)


@never_cache
@require_safe
def result(request: HttpRequest, key: str) -> HttpResponse:
    """What the table's last screen says of the rating, and offers next."""
    own = Challenge.objects.filter(user=request.user.pk or 0, game_key__in=GAMES)
    ended = get_object_or_404(own.select_related("match", "user"), match__slug=key)
    progress = Progress(ended.game, ended.user)
    again = next((step for step in progress.steps if step.opponent.pk == ended.opponent_id), None)
    context = {"challenge": ended, "progress": progress, "again": again}
    return render(request, "climb/result.html", context)
