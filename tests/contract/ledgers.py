"""Where each game keeps its cards and tokens, counted apart from the rules. A new game adds one."""

from games.engine.cards import DECK, JOKER


class BoyoLedger:
    all_tokens = 0

    def __init__(self, match):
        jokers = (JOKER, JOKER) if match.options.get("jokers", True) else ()
        self.pack = (*DECK, *jokers) * match.options["decks"]

    def note(self, move):
        pass

    def cards(self, state):
        held = [card for hand in state.hands for card in hand]
        return [card for card in (*held, *state.deck, *state.discards, state.drawn) if card]

    def tokens(self, state):
        return 0


class BoinkLedger:
    def __init__(self, match):
        odd = len(DECK) % match.seats if match.options["deal"] == "even" else 0
        self.pack, self.bank = DECK, 0
        self.gone = list(match.shuffles[-1].deck(DECK)[len(DECK) - odd :])
        self.all_tokens = match.seats * match.options["tokens"]

    def note(self, move):
        self.gone.append(move.card)
        self.bank += move.do == "boink"

    def cards(self, state):
        return [*self.gone, *(card for hand in state.hands for card in hand)]

    def tokens(self, state):
        assert min(state.tokens) >= 0
        return self.bank + sum(state.tokens)


LEDGERS = {"boyo": BoyoLedger, "boink": BoinkLedger}
