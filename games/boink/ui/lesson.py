"""What the Boink lessons say, and what they point at."""

from games.engine.moves import Move
from games.engine.text import gettext_noop
from games.screens.board import Chapter

_TRICKS = gettext_noop(
    "Everyone plays one card, in the suit led if they can. The highest takes the trick."
)
_FIRST_ROUND = (
    *[_TRICKS] * 4,
    gettext_noop(
        "Match the high card’s rank to steal the trick. Pick your 9 of diamonds, then Boink!"
    ),
    gettext_noop("Stolen, for one token! The winner leads next: pick your 2 of clubs, then Play."),
    *[gettext_noop("A low lead gives a trick away, and saves your good cards.")] * 4,
    *[gettext_noop("The ace took that one. Watch this trick: your rivals have tokens too.")] * 4,
    gettext_noop(
        "A higher card of the suit led overtakes a Boink and takes a token. Play your queen of "
        "hearts."
    ),
    gettext_noop("Those are the basics. Play out the round: the most tricks win."),
)
_OVERTAKING = (
    gettext_noop("A Boink isn’t safe until everyone has played."),
    gettext_noop("Three rivals play after you, but risk it. Pick your 6 of diamonds, then Boink!"),
    *[gettext_noop("Your Boink stands, unless someone plays a club above the 6.")] * 2,
    *[gettext_noop("Overtaken! You lose the trick, and pay that rival a second token.")] * 3,
    gettext_noop("A rival has Boinked."),
    gettext_noop("Now turn the tables. Any heart above the 7 overtakes: play your 9 of hearts."),
    gettext_noop("You’re ahead, and their token is yours."),
    gettext_noop("The later you play in a trick, the safer your Boink."),
)
_BOINK_ON_BOINK = (
    *[gettext_noop("A Boink can be Boinked. Watch the 10s.")] * 3,
    gettext_noop("The last Boink stands. Pick your 10 of diamonds, then Boink!"),
    gettext_noop("Boink on Boink! Nobody pays you for that, but you’re ahead."),
    gettext_noop("The trick is yours. Lead your 3 of clubs."),
    *[gettext_noop("There is a second way to answer a Boink.")] * 4,
    *[gettext_noop("Hearts are led, and you have none.")] * 4,
    gettext_noop("If you can’t follow suit, a higher rank beats a Boink too. Boink your queen!"),
    gettext_noop("Answer a Boink with the same rank or, if you can’t follow suit, a higher one."),
)

CHAPTERS = {
    "first-round": Chapter(
        gettext_noop("Your first round"),
        gettext_noop("Follow suit, lead, and steal a trick."),
        _FIRST_ROUND,
    ),
    "overtaking": Chapter(
        gettext_noop("Overtaking"), gettext_noop("How a Boink falls, and who pays."), _OVERTAKING
    ),
    "boink-on-boink": Chapter(
        gettext_noop("Boink on Boink"), gettext_noop("Two ways to steal it back."), _BOINK_ON_BOINK
    ),
}


def controls_for(move: Move) -> str:
    return f"card-{move.card} act-{move.do}"
