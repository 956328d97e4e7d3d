"""The ways in, the list of members, and the owner's buttons beside them."""

from collections.abc import Callable

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.browser import former_users
from accounts.guests import current_user
from config.runtime.origin import public_origin_of
from games.clubs.forms import JoinForm
from games.clubs.models import Club, Member, Role
from games.clubs.services import clubs, listing, members
from games.clubs.views.common import club_action, club_page, deny_access, show
from games.language import alphabetical
from games.shortcuts import notice, refusal_shown_on

PAGE_SIZE = 50


@never_cache
def join(request: HttpRequest, invitation: str) -> HttpResponse:
    club = Club.objects.filter(invitation_key=invitation, closed_by_staff=False).first()
    if club is None:
        text = _("This invitation was renewed, or is mistyped. Ask the club for its current link.")
        return notice(request, _("This link no longer works"), text, 404)
    return _door(request, club, members.why_no_entry, members.join)


@never_cache
def join_listed(request: HttpRequest, club: str) -> HttpResponse:
    found, user = get_object_or_404(Club, slug=club), current_user(request)
    if not listing.is_listed(found, user) and not members.role_in(found, user):
        return deny_access(request, _("You need an invitation to join this club."))
    return _door(request, found, listing.why_no_entry, listing.join)


def _door(
    request: HttpRequest,
    club: Club,
    why_no_entry: Callable[..., str | None],
    let_in: Callable[..., object],
) -> HttpResponse:
    user, former = current_user(request), former_users(request)
    wanted = request.GET.get("next", "")
    is_onward = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
    onward = wanted if is_onward else club.get_absolute_url()
    if members.role_in(club, user):
        return redirect(onward)
    if_taken = _("Someone in this club has that name. If it’s you, add a number.")
    form = JoinForm(request, club.members.current(), if_taken)
    why_not = why_no_entry(club, user, former)
    if not why_not and form.is_valid():
        with refusal_shown_on(form):
            let_in(club, form.player(), former)
            return redirect(onward)
    context = {"club": club, "form": form, "why_not": why_not, "is_onward": is_onward}
    context["is_listed"] = listing.is_listed(club, user)
    return render(request, "clubs/invitation.html", context)


@club_page()
def roster(request: HttpRequest, me: Member) -> HttpResponse:
    """List the members. The owner also sees visitors and former members, to bar or pardon them."""
    shown = [
        (member, person)
        for member, person in members.roster(me.club).values()
        if member.is_current or (me.owns and member.user_id)
    ]
    shown.sort(key=lambda row: (-row[0].role, alphabetical(row[1].name)))
    page = Paginator(shown, PAGE_SIZE).get_page(request.GET.get("page"))
    return show(request, me, "members.html", page=page, origin=public_origin_of(request))


@club_action(Role.ORGANISER, "club_members")
def renew_invitation(request: HttpRequest, me: Member) -> str:
    clubs.renew_invitation(me)
    return _("The invitation has a new link, and the old one no longer works.")


@club_action()
def leave(request: HttpRequest, me: Member) -> HttpResponse:
    members.leave(me)
    messages.success(request, _("You have left the club."))
    return redirect("clubs")


@club_action(Role.OWNER, "club_members")
def remove(request: HttpRequest, me: Member, member_id: int) -> str:
    members.remove(me, member_id)
    if listing.is_listed(me.club, me.user):
        return _("They are kept out. While the club is listed, they could join in another browser.")
    return _("They are kept out. Renew the invitation too, in case they try another browser.")


@club_action(Role.OWNER, "club_members")
def pardon(request: HttpRequest, me: Member, member_id: int) -> str:
    members.pardon(me, member_id)
    return _("The invitation link works for them again.")


@club_action(Role.OWNER, "club_members")
def set_organiser(request: HttpRequest, me: Member, member_id: int) -> None:
    members.set_organiser(me, member_id, organises="organises" in request.POST)


@club_action(Role.OWNER, "club_members")
def hand_over(request: HttpRequest, me: Member, member_id: int) -> str:
    members.hand_over(me, member_id)
    return _("The club is theirs now, and you are one of its organisers.")
