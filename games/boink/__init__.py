"""Boink: take tricks, and spend tokens to steal the ones you can't win."""

from games.boink import replay, rules, slow_rules, table_rules
from games.boink.bots import coach
from games.boink.bots.player import LEVELS, BoinkBot
from games.boink.bots.roster import ROSTER
from games.boink.bots.yardsticks import YARDSTICKS
from games.boink.lesson import LESSONS
from games.boink.options import OPTIONS
from games.boink.redeal import redeal
from games.boink.view import view_of
from games.engine.game import Game
from games.engine.text import gettext_noop

GAME = Game(
    key="boink",
    name="Boink",
    tagline=gettext_noop("A trick-taking game: match the high card and steal the trick."),
    seats=range(3, 11),
    options=OPTIONS,
    lowest_wins=False,
    goal=gettext_noop("The most tricks win"),
    verbs=rules.VERBS,
    rules=rules,
    view=view_of,
    table_rules=table_rules,
    slow_rules=slow_rules,
    bot=BoinkBot,
    levels=LEVELS,
    roster=ROSTER,
    yardsticks=YARDSTICKS,
    coach=coach,
    lessons=LESSONS,
    redeal=redeal,
    replay=replay,
    feats={"boink": gettext_noop("Boinks that stood")},
)
