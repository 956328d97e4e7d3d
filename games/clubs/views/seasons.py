"""A season's standings and matches."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _

from games.clubs.forms import SeasonForm
from games.clubs.models import Member, Role, Season
from games.clubs.services import members, seasons, spreadsheet
from games.clubs.views.common import club_action, club_page, show
from games.shortcuts import cleaned

STANDINGS_A_PAGE = 50
MATCHES_A_PAGE = 20


def _season(me: Member, number: int) -> Season:
    return get_object_or_404(me.club.seasons, number=number)


@club_page()
def standings(request: HttpRequest, me: Member, number: int) -> HttpResponse:
    season, all_seasons = _season(me, number), list(me.club.seasons.all())
    rows = seasons.standings(season, members.roster(me.club))
    return show(
        request,
        me,
        "season.html",
        season=season,
        seasons=all_seasons,
        is_current=season == all_seasons[0],
        page=Paginator(rows, STANDINGS_A_PAGE).get_page(request.GET.get("page")),
        separator=spreadsheet.readers_separator(),
        form=SeasonForm(initial={"after": number}),
    )


@club_page()
def download(request: HttpRequest, me: Member, number: int) -> HttpResponse:
    rows = seasons.standings(_season(me, number), members.roster(me.club))
    name = f"{slugify(me.club.name, allow_unicode=True) or 'club'}-{number}.csv"
    headers = {"Content-Disposition": content_disposition_header(True, name) or ""}
    content = spreadsheet.write(rows, request.GET.get("separator", ""))
    return HttpResponse(content, "text/csv; charset=utf-8", headers=headers)


@club_page()
def matches(request: HttpRequest, me: Member, number: int) -> HttpResponse:
    season, roster = _season(me, number), members.roster(me.club)
    page = Paginator(seasons.results(season), MATCHES_A_PAGE).get_page(request.GET.get("page"))
    all_seasons = list(me.club.seasons.all())
    return show(
        request,
        me,
        "matches.html",
        season=season,
        seasons=all_seasons,
        is_current=season == all_seasons[0],
        page=page,
        results=seasons.listed(page, roster),
    )


@club_action(Role.ORGANISER)
def strike(request: HttpRequest, me: Member, number: int, result_id: int) -> HttpResponse:
    seasons.strike(me, result_id, struck="undo" not in request.POST)
    query = {"page": request.POST.get("page", "1")}
    return redirect(reverse("season_matches", args=[me.club.slug, number], query=query))


@club_action(Role.ORGANISER)
def start_next(request: HttpRequest, me: Member) -> str:
    seasons.start_next(me, **cleaned(SeasonForm(request.POST)))
    return _("A new season has begun. The old one stays under All seasons.")
