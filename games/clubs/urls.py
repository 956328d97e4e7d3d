from django.urls import URLPattern, URLResolver, include, path

from games.clubs.views import announcements, club, members, nights, reports, seasons

member_patterns = [
    path("remove/", members.remove, name="remove_member"),
    path("pardon/", members.pardon, name="pardon_member"),
    path("organiser/", members.set_organiser, name="set_organiser"),
    path("owner/", members.hand_over, name="hand_over_club"),
]

season_patterns = [
    path("", seasons.standings, name="season"),
    path("standings.csv", seasons.download, name="season_csv"),
    path("matches/", seasons.matches, name="season_matches"),
    path("matches/<id:result_id>/strike/", seasons.strike, name="strike_match"),
]

club_patterns: list[URLPattern | URLResolver] = [
    path("", club.front_page, name="club"),
    path("plans/", club.plans, name="club_plans"),
    path("tables/", club.open_tables, name="club_tables"),
    path("tables/new/", club.open_table, name="open_table"),
    path("settings/", club.settings, name="club_settings"),
    path("close/", club.close, name="close_club"),
    path("join/", members.join_listed, name="join_club"),
    path("announcements/new/", announcements.post, name="new_club_announcement"),
    path(
        "announcements/<id:announcement_id>/delete/",
        announcements.delete,
        name="delete_club_announcement",
    ),
    path(
        "announcements/<id:announcement_id>/report/",
        reports.club_announcement,
        name="report_club_announcement",
    ),
    path("report/", reports.club_listing, name="report_club"),
    path("leave/", members.leave, name="leave_club"),
    path("invitation/renew/", members.renew_invitation, name="renew_invitation"),
    path("members/", members.roster, name="club_members"),
    path("members/<id:member_id>/", include(member_patterns)),
    path("seasons/new/", seasons.start_next, name="new_season"),
    path("seasons/<id:number>/", include(season_patterns)),
    path("nights/new/", nights.plan, name="new_night"),
    path("nights/<id:night_id>/", nights.plan, name="change_night"),
    path("nights/<id:night_id>/cancel/", nights.cancel, name="cancel_night"),
    path("nights/<id:night_id>/answer/", nights.answer, name="answer_night"),
]

urlpatterns = [
    path("clubs/", club.own_clubs, name="clubs"),
    path("clubs/listed/", club.listed, name="listed_clubs"),
    path("clubs/new/", club.found, name="new_club"),
    path("clubs/join/<slug:invitation>/", members.join, name="club_invitation"),
    path("clubs/calendar/<slug:calendar>.ics", nights.feed, name="club_calendar"),
    path("clubs/<slug:club>/", include(club_patterns)),
]
