from django.urls import include, path

from games.views import history, home, room, room_actions, site

room_patterns = [
    path("", room.room_page, name="room"),
    path("qr.svg", room.qr_code, name="room_qr"),
    path("sit/", room_actions.sit, name="sit"),
    path("stand/", room_actions.stand, name="stand"),
    path("leave/", room_actions.leave, name="leave"),
    path("game/", room_actions.choose_game, name="choose_game"),
    path("settings/", room_actions.configure, name="configure"),
    path("bots/add/", room_actions.add_bot, name="add_bot"),
    path("bots/<int:seat_id>/remove/", room_actions.remove_bot, name="remove_bot"),
    path("people/<int:user_id>/remove/", room_actions.remove_person, name="remove_person"),
    path("start/", room_actions.start, name="start"),
    path("rematch/", room_actions.rematch, name="rematch"),
    path("skip/", room_actions.skip_lesson, name="skip_lesson"),
    path("pause/", room_actions.pause, name="pause"),
    path("resume/", room_actions.resume, name="resume"),
    path("end/", room_actions.end_match, name="end_match"),
    path("seats/<int:seat>/stand-in/", room_actions.stand_in, name="stand_in"),
    path("seats/<int:seat>/give/<int:user_id>/", room_actions.hand_over, name="hand_over"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("play/", home.practice, name="practice"),
    path("new/", home.new_room, name="new_room"),
    path("join/", room.join, name="join"),
    path("learn/<slug:game>/", home.learn, name="learn"),
    path("rules/<slug:game>/", home.rules, name="rules"),
    path("r/<code>/", include(room_patterns)),
    path("matches/", history.history, name="history"),
    path("healthz", site.healthz, name="healthz"),
    path("manifest.webmanifest", site.manifest, name="manifest"),
]
