from collections.abc import Iterator
from contextlib import ExitStack
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError, connection
from django.utils.text import slugify
from msgspec.structs import replace
from rich.console import Console
from rich.progress import Progress

from games.bots.programs.contestant import ANSWER_SECONDS, Program, ProgramFailed
from games.catalog import DEFAULT_GAME, GAMES
from games.engine.arena import SEATS, Contestant, WinShare, contest
from games.engine.bots import EXPERT, REGULAR, Traits
from games.engine.game import AnyGame
from games.engine.options import BadOption, Options, Preset
from games.models import BotProfile

LEAST_DEALS = 2  # One deal has no margin.
MOST_SECONDS = 86_400
PROGRAM, PROFILE = "cmd:", "profile:"
RIVALS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


class Command(BaseCommand):
    help = "Seat one bot against several of another, and print its share of the wins."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--game", choices=GAMES, default=DEFAULT_GAME.key)
        kinds = f"a level, a yardstick, {PROFILE}NAME or {PROGRAM}COMMAND"
        parser.add_argument("--bot", default=EXPERT, help=kinds)
        parser.add_argument("--against", default=REGULAR, help=kinds)
        parser.add_argument("--deals", type=int, default=100, help="each is played from every seat")
        parser.add_argument("--seed", type=int, default=0, help="picks the deals")
        parser.add_argument("--playouts", type=int, help="each expert's budget for a move")
        parser.add_argument("--preset", help="house rules, such as cambio or race")
        parser.add_argument("--seats", type=int, default=SEATS, help="the bot and its rivals")
        parser.add_argument("--rounds", type=int, help="in a match: 1, unless the preset says")
        parser.add_argument(
            "--timeout", type=float, default=ANSWER_SECONDS, help="seconds for a program's answer"
        )

    def handle(self, *args: Any, deals: int, playouts: int | None, **options: Any) -> None:
        game, names = GAMES[options["game"]], (options["bot"], options["against"])
        if deals < LEAST_DEALS:
            raise CommandError(f"--deals must be at least {LEAST_DEALS}.")
        if playouts is not None and playouts < 0:
            raise CommandError("--playouts can't be negative.")
        if not 0 < options["timeout"] <= MOST_SECONDS:
            raise CommandError(f"--timeout must be above 0, and at most {MOST_SECONDS}.")
        seats, rules = options["seats"], _rules(game, options["preset"], options["rounds"])
        if seats not in game.seats:
            raise CommandError(f"{game.name} is for {game.seat_range}.")

        with ExitStack() as stack:
            bot, against = (
                stack.enter_context(Program(name.removeprefix(PROGRAM), options["timeout"]))
                if name.startswith(PROGRAM)
                else _built_in(game, name, playouts)
                for name in names
            )
            seed = options["seed"]
            results = contest(game, bot, against, deals, seed, seats=seats, options=rules)
            result = _follow(results, deals)
        self.stdout.write(
            f"{game.name}: {names[0]} won {_share(result)} against {RIVALS[seats - 2]} "
            f"{names[1]}, in {deals} deals played from {seats} seats "
            f"(95% margin; {100 / seats:.3g}% is fair)."
        )


def _follow(results: Iterator[WinShare], deals: int) -> WinShare:
    with Progress(console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task("Playing", total=deals)
        try:
            for result in results:
                progress.update(task, completed=result.deals, description=_share(result))
        except ProgramFailed as report:
            raise CommandError(report) from None
    return result


def _rules(game: AnyGame, preset: str | None, rounds: int | None) -> Options:
    given = {"rounds": 1, **(_preset(game, preset).options if preset else {})}
    try:
        return game.clean_options(given if rounds is None else given | {"rounds": rounds})
    except BadOption as error:
        raise CommandError(error) from None


def _preset(game: AnyGame, name: str) -> Preset:
    for preset in game.presets:
        if slugify(name.replace("_", " ")) in (preset.key, slugify(preset.name)):
            return preset
    known = ", ".join(preset.key for preset in game.presets)
    choose = f"Choose from {known}." if known else "It has none."
    raise CommandError(f"{game.name} has no preset called {name!r}. {choose}")


def _built_in(game: AnyGame, name: str, playouts: int | None) -> Contestant:
    if name.startswith(PROFILE):
        traits = _profile(game, name.removeprefix(PROFILE))
        return traits if playouts is None else replace(traits, playouts=playouts)
    if name in game.levels:
        return name if playouts is None else replace(game.levels[name], playouts=playouts)
    if name in game.yardsticks:
        return name
    known = ", ".join([*game.levels, *game.yardsticks])
    raise CommandError(
        f"{game.name} has no bot called {name!r}. Choose from {known}, "
        f"or give {PROFILE}NAME or {PROGRAM}COMMAND."
    )


def _profile(game: AnyGame, name: str) -> Traits:
    known = _profiles(game)
    alike = (each for each in known if each.casefold() == name.strip().casefold())
    if found := name if name in known else next(alike, None):
        return known[found]
    listed = ", ".join(known) or "none"
    raise CommandError(f"{game.name} has no profile called {name!r}. It has {listed}.")


def _profiles(game: AnyGame) -> dict[str, Traits]:
    """The site's, offered or not. Before its first start, those that it will be given."""
    try:
        if BotProfile._meta.db_table not in connection.introspection.table_names():
            return {each.name: each.traits for each in game.roster.opponents}
        return {each.name: each.traits for each in BotProfile.objects.filter(game_key=game.key)}
    except DatabaseError as error:
        words = "The profiles can't be read. If the site was just upgraded, run migrate first"
        raise CommandError(f"{words}: {error}") from None


def _share(result: WinShare) -> str:
    return f"{result.share:.1%} ± {100 * result.margin:.1f}"
