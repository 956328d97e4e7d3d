"""The choices that a game offers its host."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from games.engine.text import gettext_noop, sentence

Value = int | str | bool
Options = Mapping[str, Value]


class BadOption(ValueError):
    """An option has a value that the game does not offer."""


class Option(Struct, frozen=True):
    key: str
    label: str
    default: Value
    choices: tuple[tuple[Value, str], ...]
    hint: str = ""  # One line, for someone who has never played.

    def clean(self, value: object) -> Value:
        plain = value.strip().lower() if isinstance(value, str) else value
        for choice, _ in self.choices:
            # Python holds that True == 1, but "rounds": true is a mistake.
            if type(plain) is type(choice) and plain == choice:
                return choice
        offered = ", ".join(str(choice).lower() for choice, _ in self.choices)
        words = gettext_noop('The option "%(key)s" must be one of %(offered)s, not %(value)s.')
        raise BadOption(sentence(words, key=self.key, offered=offered, value=f"{value!r:.30}"))


class Preset(Struct, frozen=True):
    """A well-known way to play."""

    key: str
    name: str
    options: Options  # Only those that are off their defaults.
    hint: str = ""


def number_option(key: str, label: str, numbers: range, default: int, hint: str = "") -> Option:
    return Option(key, label, default, tuple((number, str(number)) for number in numbers), hint)


def clean_options(offered: Iterable[Option], given: Mapping[str, object]) -> dict[str, Value]:
    """Validate the options, fill in defaults for missing ones, and drop unknown ones."""
    return {option.key: option.clean(given.get(option.key, option.default)) for option in offered}
