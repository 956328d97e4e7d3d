"""The pages of the device that is signed in, and shows the code."""

import segno
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.decorators import SignedInRequest, button_on
from config.runtime.origin import is_this_machine_only, public_origin_of
from games import codes
from games.handoff import services
from games.handoff.models import Handoff
from games.models import Room
from games.shortcuts import refusal_shown_as_message


@login_required
def start(request: SignedInRequest) -> HttpResponse:
    code = codes.read_code(request.GET.get("room", ""))
    room = Room.objects.filter(code=code, members__user=request.user).first()
    if request.method == "POST":
        with refusal_shown_as_message(request):
            services.offer(request.user, request.session.session_key or "", code if room else "")
            return redirect("handoff_code")
    return render(request, "handoff/start.html", {"room": room})


@require_safe
@never_cache
def show(request: HttpRequest) -> HttpResponse:
    """Open to a visitor, so that a page whose session has just ended can say so."""
    own = Handoff.objects.filter(
        user=request.user.pk or 0, first_session=request.session.session_key or ""
    )
    handoff, origin = own.last(), public_origin_of(request)
    context: dict[str, object] = {
        "handoff": handoff,
        "stage": services.stage_of(handoff),
        "origin": origin,
        "is_unreachable": is_this_machine_only(origin),
    }
    if handoff:
        picture = segno.make_qr(origin + handoff.get_absolute_url())
        context["picture"] = picture.svg_data_uri(border=3, light="#fff", omitsize=True)
    return render(request, "handoff/code.html", context)


@button_on("handoff_code")
@login_required
def answer(request: SignedInRequest, handoff_id: int) -> HttpResponse:
    own = request.user.handoffs.filter(first_session=request.session.session_key or "")
    if handoff := own.filter(pk=handoff_id).first():
        if "check" in request.POST:
            services.confirm(handoff, request.POST["check"])
        else:
            services.cancel(handoff)
    return redirect("handoff_code")
