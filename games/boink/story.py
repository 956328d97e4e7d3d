"""Boink's moves in plain words."""

from games.boink.rules import BoinkEvent
from games.engine.board import Names


def tell(event: BoinkEvent, names: Names) -> str:
    """The card played, why a token moved, and who won the trick."""
    play = event.trick.plays[-1]
    who, card = names.who(play.seat), f"the {play.card.name}"
    if play.boink:
        text = f"{who} paid a token to Boink with {card}"
    elif event.overtaken is not None:
        prize = "took a token" if event.paid else "no token was left to take"
        text = f"{who} overtook {names.whose(event.overtaken)} Boink with {card} and {prize}"
    else:
        text = f"{who} {'led' if len(event.trick.plays) == 1 else 'played'} {card}"
    if event.finished:
        text += f". {names.does(event.trick.winning.seat, 'win')} the trick"
    return text
