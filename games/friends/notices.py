"""What people are told. Each sentence is made from the rows as they stand, so none goes stale."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.friends import barriers
from games.friends.models import FriendRequest, Friendship, Invitation
from games.notices import Notice, NoticeKind, Topic
from games.person import Person


def _request(notice: Notice) -> str | None:
    request = FriendRequest.objects.waiting_for(notice.user).filter(pk=notice.about).first()
    if request is None:
        return None
    return _("%(name)s would like to be friends.") % {"name": Person.of(request.sender).in_sentence}


def _acceptance(notice: Notice) -> str | None:
    theirs = Friendship.objects.filter(pk=notice.about, user=notice.user)
    friendship = theirs.exclude(barriers.cut_off(notice.user, "friend")).first()
    if friendship is None:
        return None
    return _("You and %(name)s are friends now.") % {
        "name": Person.of(friendship.friend).in_sentence
    }


def _invitation(notice: Notice) -> str | None:
    waiting = Invitation.objects.waiting_for(notice.user).filter(room=notice.about)
    invitation = waiting.select_related("sender", "room").first()
    if invitation is None:
        return None
    about = {"name": Person.of(invitation.sender).in_sentence, "game": invitation.room.game.name}
    return _("%(name)s invites you to play %(game)s.") % about


_FRIENDS = Topic("friends", gettext_lazy("Friend requests"))
_INVITATIONS = Topic("invitations", gettext_lazy("Invitations to play"), push=True, mail=True)

REQUEST = NoticeKind("friend_request", _FRIENDS, _request)  # About the request.
ACCEPTANCE = NoticeKind("friend_acceptance", _FRIENDS, _acceptance)  # About the reader's side.
# About the room.
INVITATION = NoticeKind("invitation", _INVITATIONS, _invitation, is_urgent=True)
