"""A club, its people, its tables and its announcements."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games import clock
from games.clubs.models.bases import KEY_LENGTH, BaseAnnouncement, Gathering, Participant, new_key
from games.models import Room
from games.models.choices import timer_choices


class Club(Gathering):
    timer = models.PositiveIntegerField(choices=timer_choices, default=30)  # It may be slow.
    invitation_key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key)
    is_closed = models.BooleanField(pgettext_lazy("a club", "closed"), default=False)

    class Meta:
        verbose_name = _("club")
        verbose_name_plural = _("clubs")
        permissions = [("moderate_club", "Can rename, hand over and close clubs")]

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.slug])

    @property
    def invitation_path(self) -> str:
        return reverse("club_invitation", args=[self.invitation_key])

    @property
    def door_path(self) -> str:
        """Where visitors join while it is listed. It holds no key."""
        return reverse("join_club", args=[self.slug])


class Role(models.IntegerChoices):
    """Each may do all that a lower one may. The club's pages are open from `MEMBER` up."""

    REMOVED = 0, _("removed")
    FORMER = 1, _("former member")
    VISITOR = 2, _("visitor")  # Played at one of its tables without joining.
    MEMBER = 3, _("member")
    ORGANISER = 4, _("organiser")
    OWNER = 5, pgettext_lazy("of a club", "owner")


class MemberQuerySet(models.QuerySet["Member"]):
    def current(self) -> "MemberQuerySet":
        return self.filter(role__gte=Role.MEMBER)


class Member(Participant):
    """Anyone whom a club knows, including visitors and those who have left."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="members")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="club_roles"
    )
    role = models.PositiveSmallIntegerField(choices=Role, default=Role.MEMBER)
    joined_at = models.DateTimeField(default=clock.now_datetime)
    # A calendar app has no cookie, so this is its way in.
    calendar_key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key)

    objects = MemberQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["club", "user"], name="in_a_club_once"),
            models.UniqueConstraint(
                fields=["club"], condition=models.Q(role=Role.OWNER), name="one_owner_a_club"
            ),
        ]

    @property
    def is_removed(self) -> bool:
        return self.role == Role.REMOVED

    @property
    def is_visitor(self) -> bool:
        return self.role == Role.VISITOR

    @property
    def is_current(self) -> bool:
        return self.role >= Role.MEMBER

    @property
    def organises(self) -> bool:
        return self.role >= Role.ORGANISER

    @property
    def owns(self) -> bool:
        return self.role == Role.OWNER


class Table(models.Model):
    """A room whose matches count for a club."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="tables")
    room = models.OneToOneField(Room, models.CASCADE, related_name="club_table")
    told_at = models.DateTimeField(null=True, blank=True)  # If members were told that it opened.

    def __str__(self) -> str:
        return f"{self.room} of {self.club}"


class Announcement(BaseAnnouncement):
    club = models.ForeignKey(Club, models.CASCADE, related_name="announcements")
