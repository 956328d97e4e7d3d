"""BOYO: remember your cards, swap the high ones away, and call when your total is low."""

from games.boyo import replay, rules, slow_rules, table_rules
from games.boyo.bots import coach
from games.boyo.bots.player import LEVELS, BoyoBot
from games.boyo.bots.roster import ROSTER
from games.boyo.bots.yardsticks import YARDSTICKS
from games.boyo.house_rules import HOUSE_RULES, PRESETS, differences
from games.boyo.lesson import LESSONS
from games.boyo.redeal import redeal
from games.boyo.view import view_of
from games.engine.game import Game
from games.engine.options import number_option
from games.engine.text import gettext_noop

GAME = Game(
    key="boyo",
    name="BOYO",
    tagline=gettext_noop("A memory game: swap and tap your way to the lowest hand."),
    seats=range(2, 9),
    options=(
        number_option("rounds", gettext_noop("Rounds"), range(1, 21), default=3),
        number_option("decks", gettext_noop("Decks"), range(1, 5), default=1),
    ),
    lowest_wins=True,
    goal=gettext_noop("The lowest total wins"),
    verbs=rules.VERBS,
    rules=rules,
    view=view_of,
    table_rules=table_rules,
    slow_rules=slow_rules,
    bot=BoyoBot,
    levels=LEVELS,
    roster=ROSTER,
    yardsticks=YARDSTICKS,
    coach=coach,
    lessons=LESSONS,
    redeal=redeal,
    replay=replay,
    feats={"tap": gettext_noop("Tap accuracy"), "call": gettext_noop("Calls that won")},
    house_rules=HOUSE_RULES,
    presets=PRESETS,
    differences=differences,
)
