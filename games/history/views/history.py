"""The list of a person's matches, and their imports."""

from collections.abc import Callable, Collection

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.decorators import SignedInRequest, button_on
from accounts.guests import current_user
from config.runtime.hooks import Hook
from games.catalog import GAMES
from games.history.forms import HistoryFilter, ImportForm
from games.history.services import imports, plays
from games.models import Match, Player
from games.person import Person, told_apart
from games.screens.house_rules import HouseRules

PAGE_SIZE = 20

# A few words on some of these matches, by id.
MATCH_LABELS = Hook[Callable[[Collection[int]], dict[int, str]]]("match_labels")


@login_required
def history(request: SignedInRequest) -> HttpResponse:
    form = HistoryFilter(request.GET)
    form.full_clean()  # A filter that can't be read is shown with its error, and left out.
    found = plays.search(request.user, **form.cleaned_data)
    page = Paginator(found, PAGE_SIZE).get_page(request.GET.get("page"))
    ids = [play.match_id for play in page]
    labels = {pk: label for labels_of in MATCH_LABELS for pk, label in labels_of(ids).items()}
    rows = [
        (play, _table_of(play.match), _rules_of(play.match), labels.get(play.match_id))
        for play in page
    ]
    return render(request, "history/list.html", {"form": form, "page": page, "rows": rows})


def _table_of(match: Match) -> list[tuple[Person, Player]]:
    players = match.players.all()
    return list(zip(told_apart(map(Person.playing, players)), players, strict=True))


def _rules_of(match: Match) -> HouseRules | None:
    """A match of a game that the site no longer has is still listed."""
    return HouseRules.of(match.game, match.options) if match.game_key in GAMES else None


def import_record(request: HttpRequest) -> HttpResponse:
    form = ImportForm(request)
    if form.is_valid():
        return redirect(imports.keep(form.player(), form.record))
    user = current_user(request)
    context = {"form": form, "imports": user and user.imports.defer("record")}
    return render(request, "history/import.html", context)


@button_on("import")
@login_required
def delete_import(request: SignedInRequest, key: str) -> HttpResponse:
    request.user.imports.filter(slug=key).delete()
    messages.success(request, _("The import is deleted."))
    return redirect("import")
