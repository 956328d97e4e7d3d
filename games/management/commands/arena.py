from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from msgspec.structs import replace
from rich.console import Console
from rich.progress import Progress

from games.catalog import DEFAULT_GAME, GAMES
from games.engine.arena import FAIR_SHARE, SEATS, Contestant, Standing, contest
from games.engine.bots import EXPERT, REGULAR
from games.engine.game import AnyGame

LEAST_DEALS = 2  # One deal has no margin.


class Command(BaseCommand):
    help = "Seat one bot against three of another, and print its share of the wins."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--game", choices=GAMES, default=DEFAULT_GAME.key)
        parser.add_argument("--bot", default=EXPERT, help="a level or a yardstick")
        parser.add_argument("--against", default=REGULAR, help="a level or a yardstick")
        parser.add_argument("--deals", type=int, default=100, help="each is played from every seat")
        parser.add_argument("--seed", type=int, default=0, help="picks the deals")
        parser.add_argument("--playouts", type=int, help="each expert's budget for a move")

    def handle(self, *args: Any, deals: int, playouts: int | None, **options: Any) -> None:
        game, names = GAMES[options["game"]], (options["bot"], options["against"])
        if deals < LEAST_DEALS:
            raise CommandError(f"--deals must be at least {LEAST_DEALS}.")
        if playouts is not None and playouts < 0:
            raise CommandError("--playouts can't be negative.")
        bot, against = (_contestant(game, name, playouts) for name in names)

        with Progress(console=Console(stderr=True), transient=True) as progress:
            task = progress.add_task("Playing", total=deals)
            for standing in contest(game, bot, against, deals, options["seed"]):
                progress.update(task, completed=standing.deals, description=_share(standing))
        self.stdout.write(
            f"{game.name}: {names[0]} won {_share(standing)} against three {names[1]}, "
            f"in {deals} deals played from {SEATS} seats (95% margin; {FAIR_SHARE:.0%} is fair)."
        )


def _contestant(game: AnyGame, name: str, playouts: int | None) -> Contestant:
    if name in game.levels:
        return name if playouts is None else replace(game.levels[name], playouts=playouts)
    if name in game.yardsticks:
        return name
    known = ", ".join([*game.levels, *game.yardsticks])
    raise CommandError(f"{game.name} has no bot called {name!r}. Choose from {known}.")


def _share(standing: Standing) -> str:
    return f"{standing.share:.1%} ± {100 * standing.margin:.1f}"
