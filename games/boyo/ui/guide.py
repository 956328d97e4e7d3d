"""For BOYO's guide, whose cards are drawn by the rules in force."""

from games.boyo.rule_set import RuleSet
from games.engine.cards import parse_card
from games.screens import cards
from games.screens.house_rules import HouseRules


def rule_set(rules: HouseRules) -> RuleSet:
    return RuleSet.of(rules.options)


def card_with_points(code: str, rules: RuleSet) -> str:
    card = parse_card(code)
    return cards.draw(card, rules.points(card)) if card in rules.pack else ""


def card_with_powers(code: str, rules: RuleSet) -> str:
    card = parse_card(code)
    return cards.draw(card, None, rules.powers_of(card))
