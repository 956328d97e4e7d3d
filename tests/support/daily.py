"""Setting the scene for the daily deal."""

from games.catalog import GAMES
from games.daily.models import Attempt, Deal
from games.daily.services import attempts
from tests.support.cast import play_out


def tried(user, game="boyo", score=None, day=None):
    """A finished attempt, with this score if one is given."""
    attempt = attempts.start(user, GAMES[game], day)
    play_out(attempt.match.room)
    if score is not None:
        Attempt.objects.filter(pk=attempt.pk).update(score=score)
    return Attempt.objects.get(pk=attempt.pk)


def set_par(*by_round):
    Deal.objects.update(par_by_round=list(by_round))
