"""Founding a club, its front page and its settings."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.browser import former_users
from accounts.decorators import SignedInRequest, registered_required
from accounts.forms import posted
from accounts.guests import current_user
from config.runtime.origin import public_origin_of
from games import watches
from games.catalog import GAMES
from games.clubs.forms import GatheringForm, NameForm
from games.clubs.models import Member, Role
from games.clubs.services import (
    announcements,
    clubs,
    listing,
    members,
    nights,
    overview,
    seasons,
    tables,
)
from games.clubs.services.publicity import FIRST_SHOWN
from games.clubs.views.common import club_action, club_page, show
from games.clubs.watches import TABLES
from games.shortcuts import refusal_shown_on

PAGE_SIZE = 20
LEADERS = 10
LATEST_MATCHES = 5


def own_clubs(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    others = Paginator(listing.open_to(user, former_users(request)), FIRST_SHOWN).page(1)
    context = {"clubs": user and overview.summaries(user), "listed_clubs": others}
    return render(request, "clubs/list.html", context)


def listed(request: HttpRequest) -> HttpResponse:
    pages = Paginator(listing.open_to(current_user(request), former_users(request)), PAGE_SIZE)
    return render(request, "clubs/listed.html", {"page": pages.get_page(request.GET.get("page"))})


@registered_required
def found(request: SignedInRequest) -> HttpResponse:
    form = NameForm(posted(request))
    if form.is_valid():
        with refusal_shown_on(form):
            return redirect(clubs.found(request.user, form.cleaned_data["name"]))
    return render(request, "clubs/new.html", {"form": form})


@club_page()
def front_page(request: HttpRequest, me: Member) -> HttpResponse:
    roster, season = members.roster(me.club), me.club.seasons.latest()
    standings, latest = seasons.standings(season, roster), seasons.results(season)[:LATEST_MATCHES]
    return show(
        request,
        me,
        "club.html",
        is_alone=sum(member.is_current for member, _person in roster.values()) == 1,
        tables_stamp=watches.stamp(TABLES.name, me.club_id),  # Before what it stands for.
        tables=_tables(me),
        season=season,
        is_current=True,
        standings=[row for n, row in enumerate(standings) if n < LEADERS or row.member == me],
        results=seasons.listed(latest, roster),
        **_plans(request, me, roster),
    )


@club_page()
def plans(request: HttpRequest, me: Member) -> HttpResponse:
    roster = members.roster(me.club) if me.club.nights.exists() else {}  # It is most of the cost.
    return show(request, me, "plans.html", **_plans(request, me, roster))


def _plans(request: HttpRequest, me: Member, roster: seasons.Roster) -> dict[str, object]:
    upcoming = [] if me.club.is_closed else nights.upcoming(me, roster)
    return {
        "announcements": announcements.board(me.club).shown_to(me.user),
        "nights": upcoming,
        "is_coming": any(each.own_answer for each in upcoming),
        "origin": public_origin_of(request),
    }


@club_page()
def open_tables(request: HttpRequest, me: Member) -> HttpResponse:
    return show(request, me, "tables.html", tables=_tables(me))


def _tables(me: Member) -> list[overview.OpenTable]:
    return overview.open_tables(tables.listed(me.club, me.user_id), me.user_id)


@club_action()
def open_table(request: SignedInRequest, me: Member) -> HttpResponse:
    return redirect(tables.open_table(me, request.user))


@club_page(Role.OWNER)
def settings(request: HttpRequest, me: Member) -> HttpResponse:
    form = GatheringForm(posted(request), me.club, name=me.club.name)
    if form.is_valid():
        with refusal_shown_on(form):
            clubs.configure(me, **form.cleaned_data)
            messages.success(request, _("Saved. New tables start with these rules."))
            return redirect(me.club)
    return show(request, me, "settings.html", form=form, games=GAMES.values())


@club_action(Role.OWNER)
def close(request: HttpRequest, me: Member) -> None:
    clubs.close(me)
