"""Why a Boink move is good, in words that serve for a hint before it and a credit after it."""

from django.utils.translation import gettext_lazy as _

from games.boink.bots.merits import Merit

TITLES = {
    Merit.SURE_LEAD: _("Good lead"),
    Merit.LOW_LEAD: _("Good lead"),
    Merit.LIKELY_LEAD: _("Good lead"),
    Merit.SURE_BOINK: _("Good Boink"),
    Merit.LIKELY_BOINK: _("Good Boink"),
    Merit.OVERTAKE: _("Good overtake"),
    Merit.SURE_TRICK: _("Well taken"),
    Merit.LIKELY_TRICK: _("Well taken"),
    Merit.HOLD_BACK: _("Well held back"),
}

REASONS = {
    Merit.ONLY_MOVE: _("It is the only card that you may play."),
    Merit.SURE_LEAD: _("Nothing that is still out can beat or Boink %(better)s."),
    Merit.LOW_LEAD: _("Leading %(better)s costs little, and keeps your high cards for later."),
    Merit.LIKELY_LEAD: _("With the cards still out, %(better)s is a lead worth the risk."),
    Merit.SURE_BOINK: _("Nobody can answer a Boink with %(better)s, so the token buys a trick."),
    Merit.LIKELY_BOINK: _("A Boink with %(better)s puts you ahead, and is worth the token."),
    Merit.OVERTAKE: _("As a higher card of the suit led, %(better)s overtakes the Boink."),
    Merit.SURE_TRICK: _("Nobody can beat or Boink %(better)s, so it takes the trick."),
    Merit.LIKELY_TRICK: _("Playing %(better)s puts you ahead, and is worth the risk."),
    Merit.HOLD_BACK: _("Letting this trick go with %(better)s keeps your strength for later."),
    Merit.LOST_TRICK: _("You can’t take this trick, and %(better)s is a card that you can spare."),
}
