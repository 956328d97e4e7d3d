"""Accounts, and the names that they used to have."""

from typing import Any, Self

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.faces import BOT_FACE, face_choices, face_class
from accounts.likeness import name_key, name_keys, shape_key, spelling
from accounts.names import MAX_CODE_POINTS, validate_username_characters
from accounts.signals import password_changed


class User(AbstractUser):
    """A registered player, a guest who has only a nickname and a session, or a bot's account."""

    # Django's own rule refuses marks and joiners, which many scripts can't be written without.
    username_validator = staticmethod(validate_username_characters)  # type: ignore[assignment]

    username = models.CharField(
        _("username"),
        max_length=150,
        unique=True,
        validators=[validate_username_characters],
        error_messages={"unique": _("A user with that username already exists.")},
    )
    is_guest = models.BooleanField(_("guest"), default=False)
    nickname = models.CharField(
        _("nickname"), max_length=MAX_CODE_POINTS, blank=True, help_text=_("Guests only.")
    )
    avatar = models.CharField(_("avatar"), max_length=20, blank=True, choices=face_choices)
    language = models.CharField(_("language"), max_length=10, blank=True, default="", db_default="")
    # When they last renewed a session, which happens at most once a day.
    last_visit = models.DateTimeField(null=True, editable=False)
    is_bot = models.BooleanField(_("bot"), default=False, db_default=False)
    # The person responsible for a bot. One that the site's host made may have none.
    owner = models.ForeignKey("self", models.CASCADE, null=True, blank=True, related_name="bots")
    name_key = models.TextField(editable=False, db_index=True)
    shape_key = models.TextField(editable=False, db_index=True, default="")
    # For a guest: who had signed out of their browser before they came.
    formerly = models.ManyToManyField(
        "self", symmetrical=False, editable=False, related_name="successors"
    )

    REQUIRED_FIELDS = []

    _password: str | None  # Django keeps a new password here until it is saved.

    class Meta:
        verbose_name = _("user")
        verbose_name_plural = _("users")
        permissions = [("moderate_user", "Can warn, mute, ban and rename people")]
        constraints = [
            models.CheckConstraint(
                name="a_bot_never_signs_in",
                condition=models.Q(is_bot=False)
                | models.Q(password__startswith="!", email="", is_staff=False, is_superuser=False),
            )
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name_key, self.shape_key = name_key(self.name), shape_key(self.name)
        has_new_password = self._password is not None  # Django leaves out a mere rehash.
        super().save(*args, **kwargs)
        if has_new_password:
            password_changed.send(User, user=self)

    def lock(self) -> None:
        """Lock the row until the transaction ends, so that requests about one person take turns."""
        User.objects.select_for_update(no_key=True).get(pk=self.pk)

    @property
    def name(self) -> str:
        return self.nickname if self.is_guest else self.username

    @property
    def face(self) -> str:
        """The CSS class that draws their avatar."""
        return BOT_FACE if self.is_bot else face_class(self.avatar, self.pk)

    @property
    def with_owner(self) -> list[int]:
        """Their id and, for a bot, its owner's, since a ban on a person applies to their bots."""
        return [self.pk, self.owner_id] if self.owner_id else [self.pk]

    @property
    def for_log(self) -> dict[str, object]:
        """Their name and id for the moderation log, as a name may later be someone else's."""
        return {"name": self.name, "id": self.pk, "is_guest": self.is_guest}

    @classmethod
    def registered_as(cls, name: str) -> models.QuerySet["User"]:
        """Return the accounts whose name reads the same as this one."""
        return cls.objects.filter(cls.looks_like(name), is_guest=False)

    @staticmethod
    def looks_like(name: str) -> models.Q:
        return models.Q(name_key__in=name_keys(name)) | models.Q(shape_key=shape_key(name))

    @classmethod
    def meant_by(cls, typed: str) -> "User | None":
        """Find the account of this name, or the only one spelt like it, or the last to have it."""
        accounts = cls.objects.filter(is_guest=False)
        if exact := accounts.filter(username=typed).first():
            return exact
        alike = accounts.filter(name_key=name_key(typed))
        if same := [user for user in alike if spelling(user.username) == spelling(typed)]:
            return same[0] if len(same) == 1 else None
        former = FormerName.objects.usernames().filter(name_key=name_key(typed))
        return next((each.user for each in former if spelling(each.name) == spelling(typed)), None)


class FormerNameQuerySet(models.QuerySet["FormerName"]):
    def usernames(self) -> Self:
        return self.filter(is_nickname=False)

    def like(self, name: str) -> Self:
        return self.filter(User.looks_like(name))


class FormerName(models.Model):
    """A name that a user had before, or that of a guest who signed in to their account."""

    class By(models.TextChoices):
        PLAYER = "player"
        MODERATOR = "moderator"

    user = models.ForeignKey(User, models.CASCADE, related_name="former_names")
    name = models.CharField(max_length=150)
    name_key = models.TextField(editable=False, db_index=True, db_default="")
    shape_key = models.TextField(editable=False, db_index=True, db_default="")
    is_nickname = models.BooleanField(db_default=False)
    # Empty if a guest left it behind by signing up or in.
    changed_by = models.CharField(max_length=10, choices=By, blank=True, db_default="")
    changed_at = models.DateTimeField(null=True, blank=True)  # Early releases didn't keep it.
    # Logs and reports go on knowing a guest by this id, though the row is gone.
    guest_id = models.PositiveBigIntegerField(null=True, blank=True)
    joined_at = models.DateTimeField()

    objects = FormerNameQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def of(cls, user: User, changed_by: str = "") -> Self:
        """Make an unsaved row for the name that they are about to give up."""
        return cls(
            user_id=user.pk,
            name=user.name,
            name_key=name_key(user.name),
            shape_key=shape_key(user.name),
            is_nickname=user.is_guest,
            changed_by=changed_by,
            changed_at=timezone.now(),
            joined_at=user.date_joined,
        )
