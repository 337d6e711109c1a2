"""Why a group of cards is not a meld, in the table's words."""

from collections import Counter

from companion.rules.cards import KING, SUIT_NAMES, SUITS, Card, Cards, faces, rank_name
from companion.rules.house_rules import HouseRules
from companion.rules.melds import Meld, is_meld, read_meld
from companion.rules.readings import SHORTEST_MELD, shortest_run
from companion.rules.refusal import Refusal
from companion.rules.words import a, counted, number


def require_meld(cards: Cards, rules: HouseRules) -> Meld:
    meld = read_meld(cards, rules)
    if meld is None:
        raise Refusal("not_a_meld", f"{faces(cards) or 'An empty group'} {_fault(cards, rules)}")
    return meld


def _fault(cards: Cards, rules: HouseRules) -> str:
    if len(cards) < SHORTEST_MELD:
        return "is not a meld: it takes three cards or more"
    if rules.max_wilds and is_meld(cards, rules.model_copy(update={"max_wilds": None})):
        return f"has too many wilds: a meld may hold {number(rules.max_wilds)}"
    plain = sorted(card for card in cards if not rules.is_wild(card))
    if not plain:
        return "is not a meld: it is too long"
    ((rank, of_rank),) = Counter(card.rank for card in plain).most_common(1)
    ((suit, of_suit),) = Counter(card.suit for card in plain).most_common(1)
    if of_rank == len(plain) or (of_rank > 1 and of_suit < len(plain) and of_rank >= of_suit):
        return f"is not a set: {_set_fault(cards, plain, rank)}"
    if of_suit > 1:
        return f"is not a sequence: {_sequence_fault(cards, plain, suit, rules)}"
    return "is not a meld: the cards share neither a rank nor a suit"


def _set_fault(cards: Cards, plain: list[Card], rank: int) -> str:
    for card in plain:
        if card.rank != rank:
            return f"the {card.face} is not {a(rank_name(rank))}"
    if len(cards) > len(SUITS):
        return "a set has at most four cards in this game"
    return f"the {_twice(plain)} is there twice, and a set may not repeat a suit in this game"


def _sequence_fault(cards: Cards, plain: list[Card], suit: str, rules: HouseRules) -> str:
    for card in plain:
        if card.suit != suit:
            return f"the {card.face} is not a {SUIT_NAMES[suit]}"
    if twice := _twice(plain):
        return f"the {twice} is there twice"
    if len(cards) > KING:
        return "a sequence has at most thirteen cards"
    ranks = sum(1 << card.rank for card in plain)
    if shortest_run(ranks, "high_or_low") <= len(cards):
        return "an ace is only low in this game"
    if shortest_run(ranks, "round_the_corner") <= len(cards):
        return "it would turn the corner, and an ace cannot be both high and low"
    missing, wilds = shortest_run(ranks, rules.aces) - len(plain), len(cards) - len(plain)
    gap = f"{counted(missing, 'card')} {'is' if missing == 1 else 'are'} missing"
    return f"{gap}, with only {counted(wilds, 'wild')} to fill in" if wilds else gap


def _twice(cards: list[Card]) -> str | None:
    return next((card.face for card, count in Counter(cards).items() if count > 1), None)
