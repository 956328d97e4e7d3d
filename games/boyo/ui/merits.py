"""Why a BOYO move is good, in words that serve for a hint before it and a credit after it."""

from django.utils.translation import gettext_lazy as _

from games.boyo.bots.merits import Merit

TITLES = {
    Merit.TAP: _("Good tap"),
    Merit.RIVAL_TAP: _("Good tap"),
    Merit.LOWER_CARD: _("Good swap"),
    Merit.KNOWN_CARD: _("Good swap"),
    Merit.THROW_FOR_TAP: _("Pair spotted"),
    Merit.DISCARD_FOR_TAP: _("Pair spotted"),
    Merit.STEAL: _("Good blind swap"),
    Merit.LIKELY_STEAL: _("Good blind swap"),
    Merit.CALL: _("Good call"),
}

REASONS = {
    Merit.OPENING_PEEK: _("A look is free, and you can only improve on a card that you know."),
    Merit.READY: _("You have had both of your looks."),
    Merit.TAP: _("You saw %(held)s in spot %(spot)d, and it matches the discard."),
    Merit.RIVAL_TAP: _(
        "You saw %(rival_card)s that %(rival)s has. It matches the discard, and rids you of "
        "%(held)s in spot %(spot)d."
    ),
    Merit.DRAW: _("A new card promises more than %(card)s on the discard pile."),
    Merit.LOWER_CARD: _("In spot %(spot)d, %(card)s costs less than %(held)s."),
    Merit.KNOWN_CARD: _(
        "The unseen card in spot %(spot)d is probably worth about %(estimate)s. With %(card)s "
        "there, you know what you hold."
    ),
    Merit.THROW_FOR_TAP: _(
        "Throwing %(held)s from spot %(spot)d lets you tap your other card of that rank."
    ),
    Merit.DISCARD_FOR_TAP: _("Discarding %(card)s lets you tap %(held)s in spot %(spot)d."),
    Merit.BEST_SWAP: _(
        "It saves nothing yet, but %(held)s is a better card to leave on the pile than %(card)s."
    ),
    Merit.DISCARD: _("None of your cards is worth giving up for %(card)s."),
    Merit.FORCED_DISCARD: _("You can’t keep this card."),
    Merit.OWN_PEEK: _("You haven’t seen that card, and can’t judge it until you have."),
    Merit.RIVAL_PEEK: _(
        "Knowing a card of %(rival)s’s tells you what to go for, and when to call."
    ),
    Merit.STEAL: _("You give %(held)s in spot %(spot)d for %(rival_card)s that %(rival)s has."),
    Merit.LIKELY_STEAL: _(
        "You give %(held)s in spot %(spot)d for a card of %(rival)s’s that is probably worth about "
        "%(estimate)s."
    ),
    Merit.CALL: _(
        "Your total is about %(estimate)s and your best rival’s about %(rival_estimate)s. Waiting "
        "would help them more than you."
    ),
    Merit.PLAY_ON: _(
        "Your total is about %(estimate)s and your best rival’s about %(rival_estimate)s, so it is "
        "too soon to call."
    ),
    Merit.END_TURN: _("There is nothing more to do this turn."),
}
