from django.urls import path

from games.friends.views import friends, invitations

urlpatterns = [
    path("friends/", friends.friends, name="friends"),
    path("friends/lists/", friends.lists, name="friends_lists"),
    path("friends/offline/", friends.appear_offline, name="appear_offline"),
    path("friends/<id:user_id>/ask/", friends.ask, name="ask_friend"),
    path("friends/<id:user_id>/accept/", friends.accept, name="accept_friend"),
    path("friends/<id:user_id>/ignore/", friends.ignore, name="ignore_request"),
    path("friends/<id:user_id>/cancel/", friends.cancel, name="cancel_request"),
    path("friends/<id:user_id>/remove/", friends.unfriend, name="unfriend"),
    path("friends/<id:user_id>/invite/", invitations.invite_to_new_room, name="invite_to_play"),
    path("matches/<slug:key>/again/", invitations.play_again, name="play_again"),
    path("r/<text:code>/invite/", invitations.invite, name="invite"),
    path("r/<text:code>/invite/people/", invitations.sheet, name="invite_sheet"),
    path("r/<text:code>/invite/answers/", invitations.answers, name="invite_answers"),
    path("r/<text:code>/invite/accept/", invitations.accept, name="accept_invitation"),
    path("r/<text:code>/invite/decline/", invitations.decline, name="decline_invitation"),
]
