"""What the BOYO lessons say, and what they point at."""

from games.engine.moves import Move
from games.engine.text import gettext_noop
from games.screens.board import Chapter

_FIRST_ROUND = (
    gettext_noop("The lowest hand wins, but your cards lie face down. Press card 1 to peek at it."),
    gettext_noop("A queen costs 10 points. You get one more peek: press card 2."),
    gettext_noop("Remember: a queen in spot 1, an 8 in spot 2. Press READY to hide them."),
    *[gettext_noop("Your rival peeks too. Keep that queen and that 8 in mind.")] * 3,
    gettext_noop("Your turn. That jack is no use, so DRAW a card."),
    gettext_noop("A drawn 7 has a power. Press Peek at mine, then card 3."),
    gettext_noop("An ace: just 1 point. The 7 has done its job, so press DISCARD DRAWN."),
    gettext_noop("Now press END TURN."),
    *[gettext_noop("Your rival’s turn. Watch the discard pile.")] * 2,
    gettext_noop("An 8, like yours! Shed a match on anyone’s turn: press TAP, then card 2."),
    gettext_noop("Gone! A wrong TAP would have cost you an extra card."),
    gettext_noop("Gone! A wrong TAP would have cost you an extra card. Your turn: DRAW."),
    gettext_noop(
        "A red king is worth −2, the best card there is. Press card 1 to replace your queen."
    ),
    gettext_noop(
        "A red king, an ace and one unknown card: that’s low. Press BOYO to end the round."
    ),
    gettext_noop("Your rival gets one last turn. Then every card is turned over and counted."),
)
_RIVALS_TURN = [gettext_noop("Your rival’s turn. Watch the discard pile.")] * 3
_DISCARD = (
    gettext_noop(
        "Your seen cards show here. A 2 lies on the discard pile: press it, then your queen."
    ),
    gettext_noop("8 points saved, for sure. But everyone saw that 2. Press END TURN."),
    *_RIVALS_TURN,
    gettext_noop("A jack is worth 10, and a taken card gives no power. Leave it, and DRAW."),
    gettext_noop("A 3! Press card 2 to replace your 8."),
    gettext_noop("Take the discard when it’s low. Otherwise, draw."),
)
_NINE_AND_TEN = (
    gettext_noop("You hold a queen, and want to be rid of her. DRAW."),
    gettext_noop("A drawn 9 shows you a rival’s card. Press Peek at a rival, then their card 3."),
    gettext_noop("An ace! Remember where it lies. Press DISCARD DRAWN."),
    gettext_noop("Now press END TURN."),
    *_RIVALS_TURN,
    gettext_noop("Your turn: DRAW."),
    gettext_noop("A drawn 10 swaps two cards. Press Blind swap, your queen, then their ace."),
    gettext_noop("Neither card was shown, but you knew both. Press DISCARD DRAWN."),
    gettext_noop("A 9 finds a good card, and a 10 fetches it."),
)
_BLACK_KING = (
    gettext_noop("One card has every power. DRAW it."),
    gettext_noop("A black king! Use its powers in any order. Press Peek at mine, then card 3."),
    gettext_noop("A jack: 10 points. Now press Peek at a rival, then their card 4."),
    gettext_noop("A joker, worth −1. Press Blind swap, your jack, then their joker."),
    gettext_noop("The black king itself costs 10, unlike a red one. Press DISCARD DRAWN."),
    gettext_noop("Each power works once, and only while you hold the drawn king."),
)
_WRONG_TAP = (
    gettext_noop("Is your card 2 a 9? No, but see what happens: press TAP, then card 2."),
    gettext_noop("Wrong! Your card stays, and you get an unseen penalty card too. Now DRAW."),
    gettext_noop("An 8, like your card 1. Press DISCARD DRAWN, so that you can tap it."),
    gettext_noop("This time you’re sure. Press TAP, then card 1."),
    gettext_noop("A penalty card costs about 6 points, so tap only what you remember."),
)

CHAPTERS = {
    "first-round": Chapter(
        gettext_noop("Your first round"),
        gettext_noop("Peek, draw, use a 7, TAP and call BOYO."),
        _FIRST_ROUND,
    ),
    "discard": Chapter(
        gettext_noop("Taking the discard"),
        gettext_noop("When a sure card beats a draw."),
        _DISCARD,
    ),
    "nine-and-ten": Chapter(
        gettext_noop("The 9 and the 10"),
        gettext_noop("Spy on a rival, then swap."),
        _NINE_AND_TEN,
    ),
    "black-king": Chapter(
        gettext_noop("The black king"), gettext_noop("Three powers in one card."), _BLACK_KING
    ),
    "wrong-tap": Chapter(
        gettext_noop("A wrong TAP"), gettext_noop("What a guess can cost."), _WRONG_TAP
    ),
}


def controls_for(move: Move) -> str:
    mine = f"spot-{move.seat}-{move.spot}"
    theirs = f"spot-{move.rival}-{move.rival_spot}"
    match move.do:
        case "peek" | "swap":
            return mine
        case "take":
            return f"discard {mine}"
        case "peek_own" | "tap":
            return f"act-{move.do} {mine}"
        case "peek_rival":
            return f"act-peek_rival {theirs}"
        case "blind_swap":
            return f"act-blind_swap {mine} {theirs}"
        case "tap_rival":
            return f"act-tap_rival {theirs} {mine}"
    return "act-call" if move.do == "call" else "act-main"
