"""A match's house rules, as they are shown and offered. The words are not yet translated."""

from typing import Self

from msgspec import Struct

from games.engine.game import AnyGame
from games.engine.options import Option, Options, Preset, Value
from games.engine.text import gettext_noop
from games.screens.presenters import presenter_of
from games.screens.regions import Region, region


class HouseRules(Struct, frozen=True):
    game: AnyGame
    values: tuple[tuple[str, Value], ...]  # A tuple, so that this can be a region's argument.
    is_slow: bool = False

    @classmethod
    def of(cls, game: AnyGame, options: Options, *, is_slow: bool = False) -> Self:
        return cls(game, tuple(options.items()), is_slow)

    @property
    def options(self) -> Options:
        return dict(self.values)

    @property
    def rule_set(self) -> object:
        return presenter_of(self.game.key).rule_set(self.options)

    @property
    def preset(self) -> str:
        """The key of the preset that these are, if any."""
        return getattr(self.game.preset_of(self.options), "key", "")

    @property
    def name(self) -> str:
        """Nothing, for the rulebook's game."""
        if not self.game.departures(self.options):
            return ""
        return getattr(self.game.preset_of(self.options), "name", gettext_noop("House rules"))

    @property
    def differences(self) -> tuple[str, ...]:
        return self.game.differences(self.options)

    @property
    def guide(self) -> Region:
        """What the ? button opens."""
        return region("screens/guide.html#body", rules=self)

    @property
    def house_settings(self) -> list[tuple[Option, Value]]:
        fixed = self.game.slow_rules.FIXED if self.is_slow else {}
        return self._settings(tuple(r for r in self.game.house_rules if r.key not in fixed))

    @property
    def presets(self) -> list[Preset]:
        game = self.game
        return [p for p in game.presets if not self.is_slow or game.suits_slow_play(p.options)]

    @property
    def all_settings(self) -> list[tuple[Option, Value]]:
        return self._settings(self.game.all_options)

    def _settings(self, offered: tuple[Option, ...]) -> list[tuple[Option, Value]]:
        return [(option, self.options.get(option.key, option.default)) for option in offered]
