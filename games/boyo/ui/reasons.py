"""BOYO's reasons in words. Each is about the position before the move, in a hint or a review."""

from django.utils.translation import gettext_lazy as _

from games.boyo.bots.reasons import Why

SENTENCES = {
    Why.FREE_LOOK: _("A look is free, and you can only improve on a card that you know."),
    Why.LOOKS_USED: _("You have had both of your looks."),
    Why.MATCH: _("You saw %(held)s in spot %(spot)d, and it matches the discard."),
    Why.RIVAL_MATCH: _(
        "You saw %(rival_card)s that %(rival)s has. It matches the discard, and rids you of "
        "%(held)s in spot %(spot)d."
    ),
    Why.DECK_IS_LOWER: _(
        "A card from the deck counts about %(estimate)s on average, which is less than %(card)s "
        "on the discard pile."
    ),
    Why.NOTHING_HIGHER: _("None of your cards counts more than %(card)s."),
    Why.NOTHING_LIKELY_HIGHER: _(
        "As far as you know, none of your cards counts more than %(card)s."
    ),
    Why.LOWER_CARD: _("In spot %(spot)d, %(card)s costs less than %(held)s."),
    Why.LIKELY_LOWER: _(
        "The unseen card in spot %(spot)d probably counts about %(estimate)s, and %(card)s counts "
        "less."
    ),
    Why.KNOWN_CARD: _(
        "You haven’t seen the card in spot %(spot)d. With %(card)s there, you know what you hold "
        "and what to get rid of."
    ),
    Why.THROW_FOR_TAP: _(
        "Throwing %(held)s from spot %(spot)d lets you tap your other card of that rank."
    ),
    Why.DISCARD_FOR_TAP: _("Discarding %(card)s lets you tap %(held)s in spot %(spot)d."),
    Why.FORCED_DISCARD: _("You can’t keep this card."),
    Why.OWN_PEEK: _("You haven’t seen the card in spot %(spot)d, and can’t judge it until you do."),
    Why.RIVAL_PEEK: _("Knowing a card of %(rival)s’s tells you what to go for, and when to call."),
    Why.STEAL: _("You can trade %(held)s in spot %(spot)d for %(rival_card)s that %(rival)s has."),
    Why.LIKELY_STEAL: _(
        "You can trade %(held)s in spot %(spot)d for a card of %(rival)s’s that probably counts "
        "about %(estimate)s."
    ),
    Why.AHEAD: _(
        "Your cards add up to about %(estimate)s, and your best rival’s to about "
        "%(rival_estimate)s. A call leaves each rival just one more turn."
    ),
    Why.LOW_HAND: _(
        "Your cards add up to about %(estimate)s. Waiting gives your rivals more turns to lower "
        "theirs."
    ),
    Why.NOTHING_LEFT: _("There is nothing more to do this turn."),
    Why.TRAILING: _(
        "You began this last round %(count)d behind, and your cards don’t seem low enough yet to "
        "make that up."
    ),
    Why.NO_SAFE_LEAD: _(
        "Your cards add up to about %(estimate)s, and your best rival’s to about "
        "%(rival_estimate)s. After a call, each rival gets a turn and you get none."
    ),
    Why.HIGH_HAND: _(
        "Your cards add up to about %(estimate)s, and after a call you get no turn to lower that."
    ),
    Why.TURN_FIRST: _("You can play your turn first, and still call at its end."),
    Why.UNSEEN_TAP: _(
        "You haven’t seen the card in spot %(spot)d, and a wrong guess brings a penalty card."
    ),
    Why.NO_MATCH: _("You saw %(held)s in spot %(spot)d, and the discard is %(a_card)s."),
    Why.BELOW_ZERO: _("Your total is lower with %(held)s in spot %(spot)d than without it."),
    Why.UNSEEN_RIVAL_TAP: _(
        "You haven’t seen that card of %(rival)s’s, and a wrong guess brings a penalty card."
    ),
    Why.NO_RIVAL_MATCH: _(
        "You saw that %(rival)s’s card is %(rival_card)s, and the discard is %(a_card)s."
    ),
    Why.LOWER_GIFT: _(
        "The tap is right, but as far as you know your card in spot %(other_spot)d counts more "
        "than %(held)s in spot %(spot)d."
    ),
    Why.HIGHER_CARD: _("In spot %(spot)d, %(card)s costs more than %(held)s."),
    Why.LIKELY_HIGHER: _(
        "The unseen card in spot %(spot)d probably counts about %(estimate)s, and %(card)s counts "
        "more."
    ),
    Why.HIGHER_ELSEWHERE: _(
        "You saw %(other)s in spot %(other_spot)d, and it costs more than %(held)s in spot "
        "%(spot)d."
    ),
    Why.BAD_TRADE: _(
        "You saw %(rival_card)s that %(rival)s has, and as far as you know it counts more than "
        "%(held)s in spot %(spot)d."
    ),
    Why.LIKELY_BAD_TRADE: _(
        "That card of %(rival)s’s probably counts about %(estimate)s, which is more than %(held)s "
        "in spot %(spot)d."
    ),
    Why.FEEDS_TAP: _(
        "You saw %(rival_card)s that %(rival)s has, and throwing %(card)s lets %(rival)s tap it."
    ),
    Why.FEEDS_TAKE: _("Throwing %(card)s leaves a low card for %(rival)s to take."),
}
