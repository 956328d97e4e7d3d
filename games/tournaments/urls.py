from django.urls import include, path

from games.tournaments.views import actions, announcements, overview, planning, reports, standings

tournament_patterns = [
    path("", standings.page, name="tournament"),
    path("live/", standings.live, name="tournament_live"),
    path("tv/", standings.television, name="tournament_tv"),
    path("settings/", planning.change, name="tournament_settings"),
    path("announcements/new/", announcements.post, name="new_tournament_announcement"),
    path(
        "announcements/<id:announcement_id>/delete/",
        announcements.delete,
        name="delete_tournament_announcement",
    ),
    path(
        "announcements/<id:announcement_id>/report/",
        reports.announcement,
        name="report_tournament_announcement",
    ),
    path("report/", reports.tournament_listing, name="report_tournament"),
    path("start/", actions.start_round, name="start_round"),
    path("end/", actions.end, name="end_tournament"),
    path("leave/", actions.leave, name="leave_tournament"),
    path("entrants/<id:entrant_id>/remove/", actions.remove, name="remove_entrant"),
    path("tables/<id:table_id>/enter/", actions.enter_table, name="enter_table"),
    path("tables/<id:table_id>/void/", actions.void_table, name="void_table"),
]

urlpatterns = [
    path("tournaments/", overview.own, name="tournaments"),
    path("tournaments/listed/", overview.listed, name="listed_tournaments"),
    path("tournaments/new/", planning.create, name="new_tournament"),
    path("tournaments/call/", overview.poll_for_call, name="tournament_call"),
    path("tournaments/<slug:tournament>/", include(tournament_patterns)),
    path("clubs/<slug:club>/tournaments/", overview.of_club, name="club_tournaments"),
    path("clubs/<slug:club>/tournaments/new/", planning.create_in_club, name="new_club_tournament"),
]
