from django.urls import include, path

from games.history.views import downloads, history, match, profiles, replays

match_patterns = [
    path("", match.summary, name="match"),
    path("replay/", replays.replay, name="replay"),
    path("record.json", downloads.one_match, name="download"),
    path("share/", replays.share, name="share"),
    path("unshare/", replays.unshare, name="unshare"),
]

urlpatterns = [
    path("matches/", history.history, name="history"),
    path("matches/all.zip", downloads.all_matches, name="download_all"),
    path("import/", history.import_record, name="import"),
    path("import/<slug:key>/delete/", history.delete_import, name="delete_import"),
    path("my-data.zip", downloads.export, name="export"),
    path("profile/", profiles.own_profile, name="own_profile"),
    path("players/<text:username>/", profiles.profile, name="profile"),
    path("leaderboard/", profiles.leaderboard, name="leaderboard"),
    path("r/<text:code>/recap/", match.recap, name="recap"),
    path("matches/<slug:key>/", include(match_patterns)),
]
