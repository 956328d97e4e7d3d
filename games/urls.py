from django.urls import include, path

from games.views import chat, downloads, history, home, profiles, replays, room, room_actions, site

room_patterns = [
    path("", room.room_page, name="room"),
    path("qr.svg", room.qr_code, name="room_qr"),
    path("sit/", room_actions.sit, name="sit"),
    path("stand/", room_actions.stand, name="stand"),
    path("leave/", room_actions.leave, name="leave"),
    path("game/", room_actions.choose_game, name="choose_game"),
    path("settings/", room_actions.configure, name="configure"),
    path("bots/add/", room_actions.add_bot, name="add_bot"),
    path("bots/<id:seat_id>/remove/", room_actions.remove_bot, name="remove_bot"),
    path("people/<id:user_id>/remove/", room_actions.remove_person, name="remove_person"),
    path("people/<id:user_id>/", chat.person, name="person"),
    path("people/<id:user_id>/ignore/", chat.ignore, name="ignore"),
    path("people/<id:user_id>/report/", chat.report, name="report"),
    path("say/", chat.say, name="say"),
    path("door/", room_actions.set_door, name="set_door"),
    path("start/", room_actions.start, name="start"),
    path("rematch/", room_actions.rematch, name="rematch"),
    path("skip/", room_actions.skip_lesson, name="skip_lesson"),
    path("pause/", room_actions.pause, name="pause"),
    path("resume/", room_actions.resume, name="resume"),
    path("end/", room_actions.end_match, name="end_match"),
    path("seats/<id:seat>/stand-in/", room_actions.stand_in, name="stand_in"),
    path("seats/<id:seat>/give/<id:user_id>/", room_actions.hand_over, name="hand_over"),
]

match_patterns = [
    path("", replays.summary, name="match"),
    path("replay/", replays.replay, name="replay"),
    path("record.json", downloads.one_match, name="download"),
    path("share/", replays.share, name="share"),
    path("unshare/", replays.unshare, name="unshare"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("play/", home.practice, name="practice"),
    path("new/", home.new_room, name="new_room"),
    path("join/", room.join, name="join"),
    path("learn/<slug:game>/", home.learn, name="learn"),
    path("rules/<slug:game>/", home.rules, name="rules"),
    path("r/<text:code>/", include(room_patterns)),
    path("matches/", history.history, name="history"),
    path("matches/all.zip", downloads.all_matches, name="download_all"),
    path("matches/<slug:key>/", include(match_patterns)),
    path("import/", history.import_record, name="import"),
    path("my-data.zip", downloads.export, name="export"),
    path("profile/", profiles.own_profile, name="own_profile"),
    path("players/<text:username>/", profiles.profile, name="profile"),
    path("ignored/<id:user_id>/undo/", chat.stop_ignoring, name="stop_ignoring"),
    path("leaderboard/", profiles.leaderboard, name="leaderboard"),
    path("healthz", site.healthz, name="healthz"),
    path("manifest.webmanifest", site.manifest, name="manifest"),
]
