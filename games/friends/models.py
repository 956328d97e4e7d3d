"""Who is whose friend, who has asked to be, and who is invited where."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.utils.translation import pgettext_lazy

from accounts.models import User
from games import clock
from games.catalog import GAMES
from games.engine.pace import SLOW_FROM
from games.friends import barriers
from games.models import Match, Room
from games.rooms.services import entry

# A room whose host closed the tab stays open for months, which is too long to be asked to it.
INVITATION_LASTS = timedelta(days=1)
SLOW_INVITATION_LASTS = timedelta(days=7)


class Friendship(models.Model):
    """One side of a friendship. The other has a row too."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="friendships")
    friend = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="friend_of")
    since = models.DateTimeField(default=clock.now_datetime)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "friend"], name="friends_once"),
            models.CheckConstraint(condition=~Q(user=F("friend")), name="friend_of_another"),
        ]

    def __str__(self) -> str:
        return f"{self.user} and {self.friend}"


class FriendRequestQuerySet(models.QuerySet["FriendRequest"]):
    def reaching(self, user: User) -> "FriendRequestQuerySet":
        return self.filter(recipient=user).exclude(barriers.cut_off(user, "sender"))

    def waiting_for(self, user: User) -> "FriendRequestQuerySet":
        return self.reaching(user).filter(is_withdrawn=False, is_ignored=False)

    def sent_by(self, user: User) -> "FriendRequestQuerySet":
        """Those that look open to their sender, who can't tell which are ignored."""
        sent = self.filter(sender=user, is_withdrawn=False)
        return sent.exclude(barriers.unlisted(user, "recipient"))


class FriendRequest(models.Model):
    """It stays until the two are friends, so that nobody is asked twice by one person."""

    sender = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="friend_requests_sent"
    )
    recipient = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="friend_requests_received"
    )
    sent_at = models.DateTimeField(default=clock.now_datetime)
    is_withdrawn = models.BooleanField(default=False)
    is_ignored = models.BooleanField(default=False)

    objects = FriendRequestQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        constraints = [models.UniqueConstraint(fields=["sender", "recipient"], name="asked_once")]

    def __str__(self) -> str:
        return f"{self.sender} asks {self.recipient}"


class Availability(models.Model):
    """Most people have no row, and are both seen and within reach."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="availability"
    )
    appears_offline = models.BooleanField(default=False)
    has_left = models.BooleanField(default=False)  # A guest who signed out, and can't come back.

    def __str__(self) -> str:
        return f"Availability of {self.user}"


class Answer(models.TextChoices):
    NONE = "none", pgettext_lazy("answer to an invitation", "no answer yet")
    COMING = "coming", pgettext_lazy("answer to an invitation", "coming")
    DECLINED = "declined", pgettext_lazy("answer to an invitation", "declined")


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def current(self) -> "InvitationQuerySet":
        now = clock.now_datetime()
        recent = Q(sent_at__gt=now - INVITATION_LASTS)
        recent |= Q(sent_at__gt=now - SLOW_INVITATION_LASTS, room__timer__gte=SLOW_FROM)
        return self.filter(recent, room__is_closed=False, room__game_key__in=GAMES)

    def reaching(self, user: User) -> "InvitationQuerySet":
        """Leave out those to a room that would never have them, or whose host they block."""
        blocked_hosts = Q(host__in=user.ignores.filter(blocks=True).values("other"))
        shut = Room.objects.filter(entry.keeping_out([user.pk]) | blocked_hosts)
        theirs = self.filter(recipient=user)
        theirs = theirs.exclude(models.Exists(shut.filter(pk=models.OuterRef("room"))))
        return theirs.exclude(barriers.cut_off(user, "sender"))

    def waiting_for(self, user: User) -> "InvitationQuerySet":
        return self.current().reaching(user).filter(answer=Answer.NONE)


class Invitation(models.Model):
    """Each sender has a row of their own, or one who is blocked could stop the others asking.

    All of one person's rows for a room hold the same answer.
    """

    room = models.ForeignKey(Room, models.CASCADE, related_name="invitations")
    sender = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="invitations_sent"
    )
    recipient = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="invitations_received"
    )
    sent_at = models.DateTimeField(default=clock.now_datetime)
    answer = models.CharField(max_length=10, choices=Answer, default=Answer.NONE)

    objects = InvitationQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["room", "sender", "recipient"], name="invited_once")
        ]

    def __str__(self) -> str:
        return f"{self.recipient} to {self.room}"

    @property
    def expires_at(self) -> datetime:
        return self.sent_at + (SLOW_INVITATION_LASTS if self.room.is_slow else INVITATION_LASTS)


class Reunion(models.Model):
    """A room that was opened to play a match again."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="reunions")
    room = models.OneToOneField(Room, models.CASCADE, related_name="reunion")

    def __str__(self) -> str:
        return f"{self.match} again in {self.room}"
