"""The pages of the device that scans or types the code. Only a POST changes anything."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from accounts import identity, sessions, user_agents
from accounts.guests import current_guest
from accounts.limits import Limit, address_of
from games import codes
from games.errors import Refused
from games.handoff import services
from games.handoff.models import OPEN, Handoff

WRONG_CODES = Limit("handoff-codes", most=30, seconds=600)


def _find(request: HttpRequest, typed: str) -> Handoff:
    address = address_of(request)
    if not WRONG_CODES.spend(address):  # First, so that many tries at once can't pass the limit.
        raise Refused(_("Too many wrong codes from your network. Try again in ten minutes."))
    code = codes.as_meant(typed[:100])
    handoff = Handoff.objects.filter(code=code).select_related("user").first()
    if handoff is None:
        raise Refused(_("That code isn’t right, or has run out. Check it on your other device."))
    WRONG_CODES.refund(address)
    # Whoever it has let in may go back to its page, and needs no new code.
    if services.stage_of(handoff) not in OPEN and request.user != handoff.user:
        raise Refused(_("That code has run out or been used. Show a new one on your other device."))
    return handoff


def _ask_again(request: HttpRequest, refusal: Refused, typed: str = "") -> HttpResponse:
    context = {"typed": typed, "error": str(refusal)}
    return render(request, "handoff/type.html", context, status=404)


def type_code(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "handoff/type.html")
    typed = request.POST.get("code", "")
    try:
        return redirect(_find(request, typed))
    except Refused as refusal:
        return _ask_again(request, refusal, typed)


@never_cache
def ask(request: HttpRequest, handoff_code: str) -> HttpResponse:
    try:
        response = _ask(request, _find(request, handoff_code))
    except Refused as refusal:
        response = _ask_again(request, refusal)
    # Not "no-referrer", under which a form is sent with no origin and fails the CSRF check.
    response["Referrer-Policy"] = "strict-origin"
    return response


def _ask(request: HttpRequest, handoff: Handoff) -> HttpResponse:
    if request.user == handoff.user:
        return render(request, "handoff/already.html", {"handoff": handoff})
    guest, choice = current_guest(request), request.POST.get("guest")
    # They agree to what the page said would become of whoever is here, who may have changed since.
    is_current = request.POST.get("as") == str(request.user.pk or 0)
    if not is_current or (guest and choice not in ("bring", "leave")):
        context = {"handoff": handoff, "is_unanswered": request.method == "POST"}
        return render(request, "handoff/ask.html", context)
    if not request.session.session_key:
        request.session.create()
    key, agent = request.session.session_key or "", user_agents.read(request)
    services.ask(handoff, key, agent, guest if choice == "bring" else None)
    return redirect("handoff_wait")


@never_cache
def wait(request: HttpRequest) -> HttpResponseBase:
    """The page posts here whenever the stage changes."""
    asked = Handoff.objects.exclude(second_session="")
    # The user is read before the checks, so a password that changes after them ends this session.
    own = asked.filter(second_session=request.session.session_key or "").select_related("user")
    handoff = own.last()
    if request.method != "POST":
        if handoff is None and sessions.BY_OTHER_DEVICE in request.session:
            return redirect("home")
        context = {"handoff": handoff, "stage": services.stage_of(handoff)}
        return render(request, "handoff/wait.html", context)
    if handoff and "cancel" in request.POST:
        services.cancel(handoff)
    elif handoff and services.redeem(handoff):
        return _sign_in(request, handoff)
    if "HX-Request" not in request.headers:
        return redirect("handoff_wait")
    is_waiting = services.stage_of(handoff) in OPEN
    return HttpResponse(status=204) if is_waiting else HttpResponseClientRefresh()


def _sign_in(request: HttpRequest, handoff: Handoff) -> HttpResponse:
    user = handoff.user
    identity.sign_in_by_other_device(request, user, keep_guest=handoff.guest_id is not None)
    if not handoff.room_code:  # A room shows no messages, and would leave it for a later page.
        with translation.override(user.language or translation.get_language()):
            words = _("You are now %(name)s on this device.") % {"name": user.name}
        messages.success(request, words)
    return HttpResponseClientRedirect(handoff.onward)
