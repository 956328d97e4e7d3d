from games.catalog import GAMES

TIMERS = [(15, "15 seconds"), (30, "30 seconds"), (60, "60 seconds"), (0, "Off")]


def game_choices() -> list[tuple[str, str]]:
    """A callable, so that adding a game to the catalog needs no migration."""
    return [(game.key, game.name) for game in GAMES.values()]
