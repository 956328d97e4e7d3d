"""What a host can choose."""

from games.engine.options import Option, number_option
from games.engine.text import gettext_noop

OPTIONS = (
    number_option(
        "rounds",
        gettext_noop("Rounds"),
        range(1, 21),
        default=1,
        hint=gettext_noop("Each one is a fresh deal."),
    ),
    number_option(
        "tokens",
        gettext_noop("Tokens each"),
        range(2, 4),
        default=3,
        hint=gettext_noop("You spend one to Boink and steal a trick."),
    ),
    Option(
        "deal",
        gettext_noop("Spare cards"),
        "all",
        (("all", gettext_noop("Deal out")), ("even", gettext_noop("Set aside"))),
        hint=gettext_noop("Set them aside for equal hands."),
    ),
    Option(
        "void_boink",
        gettext_noop("Beating a Boink"),
        True,
        ((True, gettext_noop("Same or higher")), (False, gettext_noop("Same rank"))),
        hint=gettext_noop("The rank you need to Boink back if you can’t follow suit."),
    ),
)
