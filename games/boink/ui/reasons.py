"""Boink's reasons in words. Each is about the position before the move, in a hint or a review."""

from django.utils.translation import gettext_lazy as _

from games.boink.bots.reasons import Why

SENTENCES = {
    Why.ONLY_MOVE: _("It is the only card that you may play."),
    Why.SURE_LEAD: _("No rival can beat or Boink %(card)s, so it wins a trick."),
    Why.SURE_TRICK: _("Nobody can beat or Boink %(card)s, so it takes the trick."),
    Why.SURE_BOINK: _("Nobody can answer a Boink with %(card)s, so the token buys a trick."),
    Why.TOP_CARD: _("No rival can beat %(card)s in its suit, so only a Boink can stop it."),
    Why.OVERTAKE: _("As a higher card of the suit led, %(card)s overtakes the Boink."),
    Why.ONE_HIGHER: _(
        "Playing %(card)s puts you ahead, and the only higher card left to fear is %(other)s."
    ),
    Why.GOES_AHEAD: _("Playing %(card)s puts you ahead in the trick."),
    Why.SPARE_TOKEN: _(
        "A Boink with %(card)s puts you ahead, and you have a token for every card in your hand."
    ),
    Why.ONLY_A_BOINK: _("Only a Boink can put you ahead in this trick, and %(card)s makes one."),
    Why.BOINK_AHEAD: _("A Boink with %(card)s puts you ahead in the trick."),
    Why.LOW_LEAD: _("Leading %(card)s risks little, and keeps your higher cards for later."),
    Why.LAST_OF_SUIT: _(
        "Once %(card)s is gone you have none of its suit, and can throw any card when that is led."
    ),
    Why.SAVE_HIGH_CARD: _(
        "A rival could still beat or Boink %(other)s. Playing %(card)s keeps %(other)s for later."
    ),
    Why.SAVE_TOKEN: _(
        "Only a Boink would put you ahead, and a rival could still top it. Playing %(card)s keeps "
        "your token."
    ),
    Why.LOWEST_CARD: _("You can’t take this trick, and %(card)s is as low as you may play."),
    Why.LOST_TRICK: _("None of your cards can take this trick."),
    Why.NEEDLESS_BOINK: _("Playing %(other)s puts you ahead too, and keeps your token."),
    Why.RISKY_BOINK: _(
        "A rival could still overtake your Boink with a higher card of the suit led."
    ),
    Why.ANSWERABLE_BOINK: _("A rival with a token could still Boink on top of your Boink."),
    Why.LAST_TOKEN: _("This is your last token, and there are more tricks to come."),
    Why.BEATABLE: _("A rival could still beat %(card)s, as %(other)s hasn’t been played."),
    Why.BOINKABLE: _("A rival with a token could still Boink %(card)s."),
    Why.BEATABLE_UNLIKE: _("A rival could still beat %(card)s, but nobody can stop %(other)s."),
    Why.BOINKABLE_UNLIKE: _("A rival could still Boink %(card)s, but nobody can stop %(other)s."),
    Why.OVERPAID: _("Playing %(other)s takes the trick too, and keeps %(card)s for later."),
    Why.CHEAPER_BOINK: _(
        "A Boink with %(other)s puts you ahead too, and keeps %(card)s for later."
    ),
    Why.KEEPS_BOTH: _("Playing %(other)s keeps both your token and %(card)s for later tricks."),
    Why.FEWER_THREATS: _(
        "Of the cards still out, fewer can beat or Boink %(other)s than %(card)s."
    ),
    Why.THROWN_AWAY: _(
        "This trick can’t be won with %(card)s. Playing %(other)s keeps %(card)s for later."
    ),
}
