"""Setting the scene for the climb."""

from unittest.mock import patch

from games.climb.models import Challenge, SoloRating
from games.climb.services import challenges
from games.engine.match import Match
from games.models import BotProfile
from tests.support.cast import play_out


def opponent(name="Pip", game="boink"):
    return BotProfile.objects.get(name=name, game_key=game)


def begun(user, name="Pip", game="boink"):
    return challenges.start(user, opponent(name, game))


def finish(challenge, places=(1, 2, 3, 4)):
    """Play it out, and have it end with these places, the challenger's first."""
    with patch.object(Match, "places", lambda match, last=(): places):
        play_out(challenge.match.room)
    return Challenge.objects.get(pk=challenge.pk)


def played(user, name="Pip", game="boink", place=1):
    others = (each for each in range(1, 5) if each != place)
    return finish(begun(user, name, game), (place, *others))


def solo(user, game="boink"):
    return SoloRating.objects.filter(user=user, game_key=game).first()
