"""Fetch-or-refuse helpers."""

from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from games.catalog import GAMES
from games.engine.game import AnyGame
from games.services.errors import Refused


def game_or_404(key: str) -> AnyGame:
    if key not in GAMES:
        raise Http404
    return GAMES[key]


def cleaned(form: forms.Form) -> dict[str, Any]:
    """The form's data, for controls that have no page to show errors on."""
    for field in form:
        if field.errors:
            raise Refused(f"{field.label}: {field.errors[0]}")
    return form.cleaned_data


def notice(request: HttpRequest, title: str, text: str, status: int) -> HttpResponse:
    return render(request, "notice.html", {"title": title, "text": text}, status=status)
