"""The list of a person's matches, and their imports."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.decorators import SignedInRequest, button_on
from accounts.guests import current_user
from games.history.forms import HistoryFilter, ImportForm
from games.history.services import imports, plays
from games.history.summaries import summaries
from games.models import Player
from games.shortcuts import refusal_shown_on

PAGE_SIZE = 20


def history(request: HttpRequest) -> HttpResponse:
    user, form = current_user(request), HistoryFilter(request.GET)
    form.full_clean()  # A filter that can't be read is shown with its error, and left out.
    found = plays.search(user, **form.cleaned_data) if user else Player.objects.none()
    page = Paginator(found, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"form": form, "page": page, "summaries": summaries(page)}
    return render(request, "history/list.html", context)


def import_record(request: HttpRequest) -> HttpResponse:
    form = ImportForm(request)
    if form.is_valid():
        with refusal_shown_on(form):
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
