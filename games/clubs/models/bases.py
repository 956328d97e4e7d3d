"""What clubs and tournaments have in common."""

from django.conf import settings
from django.db import models
from django.utils.crypto import get_random_string
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.names import ANONYMOUS
from games import clock
from games.catalog import DEFAULT_GAME, GAMES
from games.engine.game import AnyGame
from games.engine.options import Options
from games.models.choices import TIMERS, game_choices
from games.models.match import new_slug
from games.person import Person

MAX_NAME = 40
MAX_DESCRIPTION = 140
MAX_ANNOUNCEMENT = 500
KEY_LENGTH = 24


def new_key() -> str:
    return get_random_string(KEY_LENGTH)


def default_game() -> str:
    return DEFAULT_GAME.key


class Gathering(models.Model):
    """A club or a tournament, with a name, a permanent address, and a game with its rules."""

    slug = models.CharField(max_length=12, unique=True, default=new_slug)
    name = models.CharField(_("name"), max_length=MAX_NAME)
    game_key = models.CharField(
        _("game"), max_length=20, choices=game_choices, default=default_game
    )
    chosen_options = models.JSONField(default=dict, blank=True)
    timer = models.PositiveSmallIntegerField(choices=TIMERS, default=30)
    closed_by_staff = models.BooleanField(_("closed by a moderator"), default=False)
    created_at = models.DateTimeField(_("created"), default=clock.now_datetime)
    # Its own wish. `services/listing.py` says whether visitors are shown it.
    is_listed = models.BooleanField(_("listed for visitors"), default=False, db_default=False)
    description = models.CharField(
        max_length=MAX_DESCRIPTION, blank=True, default="", db_default=""
    )
    unlisted_by_staff = models.BooleanField(default=False, db_default=False)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    @property
    def game(self) -> AnyGame:
        return GAMES[self.game_key]

    @property
    def options(self) -> Options:
        return self.game.clean_options(self.chosen_options)


class Participant(models.Model):
    """Someone in a gathering. The row outlasts their leaving and their account, for standings."""

    user: "models.ForeignKey[User | None, User | None]"
    label = models.CharField(max_length=40, blank=True)  # The nickname of a guest who is gone.

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.user.name if self.user else self.label or gettext(ANONYMOUS)

    @property
    def person(self) -> Person:
        return Person.of(self.user) if self.user else Person.unknown(self.name, self.pk)


class BaseAnnouncement(models.Model):
    """What an organiser has posted to a gathering, in plain text."""

    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="%(app_label)s_announcements"
    )
    text = models.TextField(max_length=MAX_ANNOUNCEMENT)
    created_at = models.DateTimeField(default=clock.now_datetime)

    class Meta:
        abstract = True
        ordering = ["-pk"]
        default_permissions = ()

    def __str__(self) -> str:
        return self.text

    @property
    def person(self) -> Person:
        return Person.of(self.author)
