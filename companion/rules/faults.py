"""Why a group of cards is not a meld."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from companion.rules.cards import KING, SUITS, Card, Cards
from companion.rules.fact import Fact
from companion.rules.melds import Meld, is_meld, read_meld
from companion.rules.readings import SHORTEST_MELD, shortest_run
from companion.rules.refusal import Refusal

if TYPE_CHECKING:
    from companion.rules.house_rules import HouseRules


def require_meld(cards: Cards, rules: HouseRules) -> Meld:
    meld = read_meld(cards, rules)
    if meld is None:
        raise Refusal("not_a_meld", meld_fault(cards, rules).adding(cards=cards))
    return meld


def meld_fault(cards: Cards, rules: HouseRules) -> Fact:
    if len(cards) < SHORTEST_MELD:
        return Fact("not_a_meld", why=Fact("meld_too_short"))
    if rules.max_wilds and is_meld(cards, rules.model_copy(update={"max_wilds": None})):
        return Fact("too_many_wilds", most=rules.max_wilds)
    plain = sorted(card for card in cards if not rules.is_wild(card))
    if not plain and rules.melding.needs_own_card and not any(card.suit for card in cards):
        return Fact("not_a_meld", why=Fact("only_jokers"))
    if not plain:
        return Fact("not_a_meld", why=Fact("meld_too_long"))
    ((rank, of_rank),) = Counter(card.rank for card in plain).most_common(1)
    ((suit, of_suit),) = Counter(card.suit for card in plain).most_common(1)
    if of_rank == len(plain) or (of_rank > 1 and of_suit < len(plain) and of_rank >= of_suit):
        return Fact("not_a_set", why=_set_fault(cards, plain, rank))
    if of_suit > 1:
        return Fact("not_a_sequence", why=_sequence_fault(cards, plain, suit, rules))
    return Fact("not_a_meld", why=Fact("nothing_in_common"))


def _set_fault(cards: Cards, plain: list[Card], rank: int) -> Fact:
    for card in plain:
        if card.rank != rank:
            return Fact("wrong_rank", card=card, rank=rank)
    if len(cards) > len(SUITS):
        return Fact("set_too_long")
    return Fact("suit_repeated", card=_twice(plain))


def _sequence_fault(cards: Cards, plain: list[Card], suit: str, rules: HouseRules) -> Fact:
    for card in plain:
        if card.suit != suit:
            return Fact("wrong_suit", card=card, suit=suit)
    if twice := _twice(plain):
        return Fact("card_repeated", card=twice)
    if len(cards) > KING:
        return Fact("sequence_too_long")
    pack = rules.deck
    if len(cards) > len(pack.ranks):
        return Fact("meld_too_long")
    ranks = sum(1 << card.rank for card in plain)
    if shortest_run(ranks, "high_or_low", pack) <= len(cards):
        return Fact("ace_is_low", kind=pack.card)
    if shortest_run(ranks, "round_the_corner", pack) <= len(cards):
        return Fact("turns_the_corner", kind=pack.card)
    missing = shortest_run(ranks, rules.aces, pack) - len(plain)
    return Fact("cards_missing", missing=missing, wilds=len(cards) - len(plain))


def _twice(cards: list[Card]) -> Card | None:
    return next((card for card, count in Counter(cards).items() if count > 1), None)
