"""Examples for the rules sheet, judged by the engine so that they hold under any house rules."""

from companion.rules.cards import JOKER, Card, Cards
from companion.rules.fact import Fact
from companion.rules.faults import meld_fault
from companion.rules.house_rules import HouseRules
from companion.rules.melds import read_meld
from companion.rules.packs import surplus


def meld_examples(rules: HouseRules) -> list[tuple[Cards, bool, Fact]]:
    """Groups of cards, each with whether it is a meld and why."""
    low = 9 if rules.wild in range(5, 9) else 5
    wild = Card(rules.wild, "C") if rules.wild else JOKER
    second_wild = Card(rules.wild, "D") if rules.wild else JOKER
    groups = [
        (Card(low, "H"), Card(low, "S"), Card(low, "D")),
        (Card(low, "H"), Card(low, "H"), Card(low, "S")),
        _run(low, 3, "H"),
        _run(1, 3, "S"),
        _run(12, 3, "D"),
        _run(13, 4, "S"),
        (Card(low, "H"), wild, Card(low + 2, "H")),
        (Card(low, "H"), wild, second_wild, Card(low + 3, "H")),
    ]
    return [_judged(cards, rules) for cards in groups if not surplus({"": cards}, rules)]


def _judged(cards: Cards, rules: HouseRules) -> tuple[Cards, bool, Fact]:
    if meld := read_meld(cards, rules):
        return cards, True, Fact("is_a_meld", meld=meld)
    return cards, False, meld_fault(cards, rules)


def rummy_example(rules: HouseRules) -> Cards:
    return _run(3, rules.hand_size, "H")


def _run(start: int, length: int, suit: str) -> Cards:
    return tuple(Card((start + step - 1) % 13 + 1, suit) for step in range(length))
