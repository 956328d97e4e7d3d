"""What each card is worth in the rulebook's game, and what it lets you do."""

from games.boyo.rule_set import POWERS as POWERS
from games.boyo.rule_set import RULEBOOK

PACK = RULEBOOK.pack
points = RULEBOOK.points
powers = RULEBOOK.powers_of
