"""The solo rating: the model that rates people, with each opponent's own rating held fixed."""

from django.db import transaction

from games.catalog import GAMES
from games.climb.models import Challenge, SoloRating
from games.engine.opponents import RIVALS
from games.matches.services import anchors, ratings
from games.models.rating import POINTS_PER_MU

FIRST_DEVIATION = 250  # As for a newcomer among people.
FLOOR = 100


def count(challenge: Challenge) -> None:
    """Move the rating by a challenge that has just been given its place, and save both."""
    solo = _locked(challenge.user_id, challenge.game_key)
    _move(solo, challenge)
    solo.save()
    challenge.save()


@transaction.atomic
def recount(user_id: int, game_key: str) -> None:
    """Make the rating again from the start, after challenges have been added or taken away."""
    if game_key not in GAMES:
        return
    solo = _locked(user_id, game_key)
    solo.rating, solo.deviation, solo.challenges = _first_rating(game_key), FIRST_DEVIATION, 0
    own = Challenge.objects.filter(user=user_id, game_key=game_key)
    own.exclude(rating_after=None).update(rating_before=None, rating_after=None)
    counted = list(own.counted())
    for challenge in counted:
        _move(solo, challenge)
    Challenge.objects.bulk_update(counted, ["rating_before", "rating_after"], batch_size=200)
    if counted:
        solo.save()
    else:
        solo.delete()


def _first_rating(game_key: str) -> int:
    """Everyone starts level with the weakest shipped opponent, so that the way leads up."""
    return min(GAMES[game_key].roster.ratings.values())


def _locked(user_id: int, game_key: str) -> SoloRating:
    first = {"rating": _first_rating(game_key), "deviation": FIRST_DEVIATION}
    rows = SoloRating.objects.select_for_update()
    return rows.get_or_create(user_id=user_id, game_key=game_key, defaults=first)[0]


def _move(solo: SoloRating, challenge: Challenge) -> None:
    # The model sees only the gaps between ratings, so where its scale has its zero is no matter.
    own = solo.rating / POINTS_PER_MU, solo.deviation / POINTS_PER_MU
    rival = challenge.opponent_rating / POINTS_PER_MU, anchors.SIGMA
    (mu, sigma), *_bots = ratings.updated([own, *[rival] * RIVALS], _places(challenge))
    challenge.rating_before, moved = solo.points, mu * POINTS_PER_MU
    # A win that is shared with a much weaker bot would otherwise cost points.
    solo.rating = max(moved, solo.rating if challenge.place == 1 else FLOOR)
    solo.deviation = min(sigma * POINTS_PER_MU, FIRST_DEVIATION)
    solo.challenges += 1
    challenge.rating_after = solo.points


def _places(challenge: Challenge) -> list[int]:
    """The challenger's, then the bots'. They are all alike, so their own order is no matter."""
    assert challenge.place
    place, sharing = challenge.place, 1 + challenge.tied_with
    return [*[place] * sharing, *range(1, place), *range(place + sharing, RIVALS + 2)]
