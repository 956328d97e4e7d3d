"""Where a registered person keeps their bots and tokens."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache

from accounts.decorators import SignedInRequest, button_on, registered_required
from accounts.forms import posted
from accounts.limits import Limit
from accounts.models import SiteSwitches, User
from config.runtime.origin import public_origin_of
from games.api.models import Token
from games.api.services import bot_accounts, online, tokens
from games.errors import Refused
from games.history.services import plays
from games.shortcuts import refusal_shown_as_message

NEW_TOKENS = Limit("tokens", most=30, seconds=3600)
RECENT_MATCHES = 3
# Carries a new token across the redirect, so that the database never holds it and a reload of the
# page makes no other.
COOKIE, COOKIE_SECONDS = "new_token", 60


class BotForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("A new bot’s name"),
        help_text=gettext_lazy("Other players see this. No spaces."),
        widget=forms.TextInput({"autocomplete": "off", "dir": "auto"}),
    )


def _require_right_to_token(user: User) -> None:
    if not SiteSwitches.current().api:
        raise Refused(_("The API is switched off on this site."))
    if not NEW_TOKENS.spend(user.pk):
        raise Refused(_("That’s a lot of tokens. Try again in an hour."))


def _redirect_with_token(token: str) -> HttpResponse:
    response = redirect("own_bots")
    response.set_cookie(
        COOKIE,
        token,
        max_age=COOKIE_SECONDS,
        path=reverse("own_bots"),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Strict",
    )
    return response


def _own(user: User) -> Q:
    return Q(pk=user.pk) | Q(owner=user)


@never_cache
@registered_required
def own_bots(request: SignedInRequest) -> HttpResponse:
    user, form = request.user, BotForm(posted(request))
    if form.is_valid():
        try:
            _require_right_to_token(user)
            _bot, token = bot_accounts.create(form.cleaned_data["name"], user)
            return _redirect_with_token(token)
        except Refused as refusal:
            form.add_error("name", str(refusal))
    token = request.COOKIES.get(COOKIE, "")
    here = set(online.bots().filter(owner=user))
    bots = [
        (bot, bot in here, plays.plays_of(bot).select_related("match")[:RECENT_MATCHES])
        for bot in user.bots.select_related("token", "owner").order_by("pk")
    ]
    context = {
        "form": form if len(bots) < bot_accounts.MAX_BOTS or form.errors else None,
        "bots": bots,
        "most": bot_accounts.MAX_BOTS,
        "token": token,
        "holder": User.objects.filter(_own(user), token__digest=tokens.digest(token)).first(),
        "own_token": Token.objects.filter(user=user).first(),
        "site": public_origin_of(request),
    }
    response = render(request, "api/own_bots.html", context)
    if token:
        response.delete_cookie(COOKIE, reverse("own_bots"), samesite="Strict")
    return response


@button_on("own_bots")
@registered_required
def new_token(request: SignedInRequest, user_id: int) -> HttpResponse:
    holder = get_object_or_404(User, _own(request.user), pk=user_id)
    with refusal_shown_as_message(request):
        _require_right_to_token(request.user)
        return _redirect_with_token(tokens.issue(holder))
    return redirect("own_bots")


@button_on("own_bots")
@registered_required
def revoke_token(request: SignedInRequest, user_id: int) -> HttpResponse:
    holder = get_object_or_404(User, _own(request.user), pk=user_id)
    tokens.revoke(holder)
    messages.success(request, _("The token of %(name)s is revoked.") % {"name": holder.name})
    return redirect("own_bots")


@button_on("own_bots")
@registered_required
def delete_bot(request: SignedInRequest, user_id: int) -> HttpResponse:
    bot = get_object_or_404(request.user.bots, pk=user_id)
    with refusal_shown_as_message(request):
        bot_accounts.delete(bot)
        messages.success(request, _("%(name)s is deleted.") % {"name": bot.name})
    return redirect("own_bots")
