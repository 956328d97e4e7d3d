from django.urls import include, path

from games.rooms.views import actions, chat, opening, room

room_patterns = [
    path("", room.room_page, name="room"),
    path("qr.svg", room.qr_code, name="room_qr"),
    path("sit/", actions.sit, name="sit"),
    path("stand/", actions.stand, name="stand"),
    path("leave/", actions.leave, name="leave"),
    path("game/", actions.choose_game, name="choose_game"),
    path("settings/", actions.configure, name="configure"),
    path("rules/", actions.choose_rules, name="choose_rules"),
    path("starter/", actions.choose_starter, name="choose_starter"),
    path("bots/add/", actions.add_bot, name="add_bot"),
    path("bots/<id:seat_id>/remove/", actions.remove_bot, name="remove_bot"),
    path("people/<id:user_id>/remove/", actions.remove_person, name="remove_person"),
    path("people/<id:user_id>/host/", actions.make_host, name="make_host"),
    path("people/<id:user_id>/", chat.person, name="person"),
    path("people/<id:user_id>/ignore/", chat.ignore, name="ignore"),
    path("say/", chat.say, name="say"),
    path("door/", actions.set_door, name="set_door"),
    path("start/", actions.start, name="start"),
    path("rematch/", actions.rematch, name="rematch"),
    path("ask-rematch/", actions.ask_rematch, name="ask_rematch"),
    path("skip/", actions.skip_lesson, name="skip_lesson"),
    path("pause/", actions.pause, name="pause"),
    path("resume/", actions.resume, name="resume"),
    path("end/", actions.end_match, name="end_match"),
    path("seats/<id:seat>/stand-in/", actions.stand_in, name="stand_in"),
    path("seats/<id:seat>/give/<id:user_id>/", actions.hand_over, name="hand_over"),
]

urlpatterns = [
    path("play/", opening.practice, name="practice"),
    path("new/", opening.new_room, name="new_room"),
    path("join/", room.join, name="join"),
    path("ignored/<id:user_id>/undo/", chat.stop_ignoring, name="stop_ignoring"),
    path("r/<text:code>/", include(room_patterns)),
]
