"""The fixed ratings of the three built-in levels, which anchor the bot ladder."""

from math import log

from games.engine.bots import CASUAL, EXPERT, REGULAR
from games.models import Rating
from games.models.rating import PROVISIONAL_MATCHES

# Shares of the wins in the arena: a regular's against three casuals, and an expert's against three
# regulars. Changing one would shift every rating that has been earned against it.
SHARES = {"boyo": (0.518, 0.279), "boink": (0.577, 0.444)}
SIGMA = 1
_SPREAD = 2 * 25 / 6  # The model's unit at four seats, between ratings that are certain.


def anchor_rating(game_key: str, level: str) -> Rating:
    """Regular has a newcomer's rating, and the other levels follow from the arena's shares."""
    over_casual, over_regular = (_lead(share) for share in SHARES[game_key])
    rating = Rating(game_key=game_key, sigma=SIGMA, matches=PROVISIONAL_MATCHES)
    rating.mu += {CASUAL: -over_casual, REGULAR: 0, EXPERT: over_regular}[level]
    return rating


def _lead(share: float) -> float:
    """The gap in skill at which the model expects this share against three equal rivals."""
    return _SPREAD * log(3 * share / (1 - share))
