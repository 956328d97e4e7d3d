"""The ways in which a host may depart from the rulebook, and the well-known sets of them."""

from games.boyo.rule_set import RULEBOOK
from games.engine.options import Option, Preset, Value
from games.engine.text import gettext_noop

_YES_OR_NO = {True: gettext_noop("Yes"), False: gettext_noop("No")}


def _rule(key: str, label: str, choices: dict[Value, str]) -> Option:
    return Option(key, label, getattr(RULEBOOK, key), tuple(choices.items()))


def _switch(key: str, label: str) -> Option:
    return Option(key, label, getattr(RULEBOOK, key), tuple(_YES_OR_NO.items()))


HOUSE_RULES = (
    _rule(
        "values",
        gettext_noop("Card values"),
        {
            "boyo": gettext_noop("Red king −2, joker −1"),
            "cambio": gettext_noop("Red king −1, joker 0"),
            "high": gettext_noop("Red king 0, J 11, Q 12, K 13"),
        },
    ),
    _switch("jokers", gettext_noop("Jokers")),
    _rule(
        "powers",
        gettext_noop("Cards with powers"),
        {
            "boyo": gettext_noop("7, 9, 10, black king"),
            "cambio": gettext_noop("7 to queen, black king"),
        },
    ),
    _switch("keep_power_card", gettext_noop("Keep a card after using its power")),
    _rule(
        "taps",
        gettext_noop("Taps on one discard"),
        {
            "all": gettext_noop("Any number"),
            "first": gettext_noop("Only the fastest"),
            "off": gettext_noop("No tapping"),
        },
    ),
    _switch("tap_rivals", gettext_noop("Tap a rival’s card")),
    _switch("lock_caller", gettext_noop("Lock the caller’s cards")),
    _switch("call_stakes", gettext_noop("A call wins 0 or costs 10")),
    _rule(
        "limit",
        gettext_noop("End the match at"),
        {
            0: gettext_noop("The last round"),
            50: gettext_noop("50 points"),
            100: gettext_noop("100 points"),
        },
    ),
)

PRESETS = (
    Preset("boyo", gettext_noop("BOYO"), {}),
    Preset(
        "cambio",
        gettext_noop("Cambio"),
        {
            "values": "cambio",
            "powers": "cambio",
            "keep_power_card": False,
            "taps": "first",
            "tap_rivals": True,
            "lock_caller": True,
        },
    ),
    Preset(
        "race",
        gettext_noop("Race to 100"),
        {
            "values": "high",
            "jokers": False,
            "powers": "cambio",
            "keep_power_card": False,
            "taps": "off",
            "call_stakes": True,
            "limit": 100,
            "rounds": 20,
        },
    ),
)
