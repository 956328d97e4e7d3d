"""Boink: take tricks, and spend tokens to steal the ones you can't win."""

from games.boink import artist, replay, rules, table_rules
from games.boink.bots import coach
from games.boink.bots.player import LEVELS, BoinkBot
from games.boink.bots.yardsticks import YARDSTICKS
from games.boink.lesson import LESSON
from games.boink.view import view_of
from games.engine.game import Game
from games.engine.options import Option, number_option

GAME = Game(
    key="boink",
    name="Boink",
    tagline="A trick-taking game: match the high card and steal the trick.",
    seats=range(3, 11),
    options=(
        number_option("rounds", "Rounds", range(1, 21), default=1),
        number_option("tokens", "Tokens", range(2, 4), default=3),
        Option("deal", "Deal", "all", (("all", "Every card"), ("even", "Equal hands"))),
        Option(
            "void_boink", "Higher Boink when out of the suit", True, ((True, "Yes"), (False, "No"))
        ),
    ),
    lowest_wins=False,
    goal="The most tricks win",
    verbs=rules.VERBS,
    rules=rules,
    view=view_of,
    table_rules=table_rules,
    artist=artist,
    bot=BoinkBot,
    levels=LEVELS,
    yardsticks=YARDSTICKS,
    coach=coach,
    lesson=LESSON,
    replay=replay,
    feats={"boink": "Boinks that stood"},
)
