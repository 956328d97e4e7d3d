"""Helpers that views in every package use."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from games.catalog import GAMES
from games.engine.game import AnyGame
from games.errors import Refused


def game_or_404(key: str) -> AnyGame:
    if key not in GAMES:
        raise Http404
    return GAMES[key]


def cleaned(form: forms.Form) -> dict[str, Any]:
    """Return the form's data or raise `Refused`, for controls with no page to show errors on."""
    for field in form:
        if field.errors:
            about = {"field": field.label, "error": field.errors[0]}
            raise Refused(_("%(field)s: %(error)s") % about)
    return form.cleaned_data


@contextmanager
def refusal_shown_on(form: forms.BaseForm) -> Iterator[None]:
    """Turn a `Refused` into a form error, so that the view can show the form again."""
    try:
        yield
    except Refused as refusal:
        form.add_error(None, str(refusal))


@contextmanager
def refusal_shown_as_message(request: HttpRequest) -> Iterator[None]:
    """Turn a refusal into an error message, and let the view go on to redirect."""
    try:
        yield
    except Refused as refusal:
        messages.error(request, str(refusal))


def notice(request: HttpRequest, title: str, text: str, status: int) -> HttpResponse:
    return render(request, "notice.html", {"title": title, "text": text}, status=status)


def plain(text: str, status: int = 200) -> HttpResponse:
    """A plain-text response, which the page shows as a toast."""
    return HttpResponse(text, content_type="text/plain; charset=utf-8", status=status)
