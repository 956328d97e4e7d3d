"""The drawn characters that people choose from. static/css/avatars.css has a class for each."""

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

FACES: dict[str, StrOrPromise] = {
    "fox": _("Fox"),
    "cat": _("Cat"),
    "panda": _("Panda"),
    "frog": _("Frog"),
    "owl": _("Owl"),
    "rabbit": _("Rabbit"),
    "koala": _("Koala"),
    "pig": _("Pig"),
    "penguin": _("Penguin"),
    "dog": _("Dog"),
    "lion": _("Lion"),
    "octopus": _("Octopus"),
}
BOT_FACE = "face-outside"  # Nobody can choose it.


def face_choices() -> list[tuple[str, StrOrPromise]]:
    """List the avatars. This is a callable so that adding one needs no migration."""
    return list(FACES.items())


def face_class(chosen: str, number: int) -> str:
    """Return an avatar's CSS class. With none chosen, `number` picks one, so neighbours differ."""
    return f"face-{chosen if chosen in FACES else list(FACES)[number % len(FACES)]}"
