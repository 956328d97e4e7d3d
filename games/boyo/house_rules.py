"""The ways in which a host may depart from the rulebook, and the well-known sets of them."""

from games.boyo.rule_set import RULEBOOK, RuleSet
from games.engine.options import Option, Options, Preset, Value
from games.engine.text import gettext_noop, pgettext_lazy

_YES_OR_NO: dict[Value, str] = {True: gettext_noop("Yes"), False: gettext_noop("No")}


def _rule(key: str, label: str, hint: str, choices: dict[Value, str] = _YES_OR_NO) -> Option:
    return Option(key, label, getattr(RULEBOOK, key), tuple(choices.items()), hint)


HOUSE_RULES = (
    _rule(
        "values",
        gettext_noop("Card values"),
        gettext_noop("Jokers count 0 unless red kings are −2."),
        {
            "boyo": gettext_noop("Red king −2"),
            "cambio": gettext_noop("Red king −1"),
            "high": gettext_noop("J 11, Q 12, K 13"),
        },
    ),
    _rule("jokers", gettext_noop("Jokers"), gettext_noop("Two in each deck.")),
    _rule(
        "powers",
        gettext_noop("Power cards"),
        gettext_noop("Black kings have powers either way."),
        {"boyo": gettext_noop("7, 9 and 10"), "cambio": gettext_noop("7 to queen")},
    ),
    _rule(
        "keep_power_card",
        gettext_noop("Keep a used power card"),
        gettext_noop("If not, it must be discarded."),
    ),
    _rule(
        "taps",
        gettext_noop("Taps"),
        gettext_noop("How many may follow a discard."),
        {
            "all": gettext_noop("Any number"),
            "first": gettext_noop("Only the first"),
            "off": gettext_noop("No tapping"),
        },
    ),
    _rule(
        "tap_rivals",
        gettext_noop("Tap rivals’ cards"),
        gettext_noop("If you’re right, you give them one of yours."),
    ),
    _rule(
        "lock_caller",
        gettext_noop("Lock the caller"),
        gettext_noop("After the call, nobody can touch their cards."),
    ),
    _rule(
        "call_stakes",
        gettext_noop("Stakes on the call"),
        gettext_noop("Score 0 if you’re lowest, and 10 extra if not."),
    ),
    _rule(
        "limit",
        gettext_noop("Score limit"),
        gettext_noop("The match ends early if a total reaches it."),
        {0: gettext_noop("No limit"), 50: "50", 100: "100"},
    ),
)

PRESETS = (
    Preset("boyo", gettext_noop("BOYO"), {}, gettext_noop("The rulebook’s game.")),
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
        gettext_noop("More powers, and a race to tap anyone’s card."),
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
        gettext_noop("No taps, risky calls, and rounds until someone reaches 100."),
    ),
)

_DIFFERENCES: dict[tuple[str, Value], str] = {
    ("values", "cambio"): gettext_noop("Red kings count −1, and any jokers 0."),
    ("values", "high"): gettext_noop(
        "Jacks count 11, queens 12 and black kings 13. Red kings and any jokers count 0."
    ),
    ("jokers", False): gettext_noop("There are no jokers."),
    ("powers", "cambio"): gettext_noop(
        "7 and 8 peek at your own card, 9 and 10 at a rival’s, and jacks and queens swap."
    ),
    ("keep_power_card", False): gettext_noop("You can’t keep a card after using its power."),
    ("taps", "first"): gettext_noop("Only the first right TAP on a discard counts."),
    ("taps", "off"): gettext_noop("There is no tapping."),
    ("tap_rivals", True): gettext_noop("You can tap a rival’s card, and give them one of yours."),
    ("lock_caller", True): pgettext_lazy("a house rule", "The caller’s cards are locked."),
    ("call_stakes", True): gettext_noop("The caller scores 0 if lowest, and 10 extra if not."),
    ("limit", 50): gettext_noop("The match ends once someone reaches 50."),
    ("limit", 100): gettext_noop("The match ends once someone reaches 100."),
}


def differences(options: Options) -> tuple[str, ...]:
    rules = RuleSet.of(options)
    return tuple(
        words
        for (key, value), words in _DIFFERENCES.items()
        if getattr(rules, key) == value and (key, rules.taps) != ("tap_rivals", "off")
    )
