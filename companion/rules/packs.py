"""What the packs hold, and so what a table can show."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING

from companion.rules.cards import JOKER, Card, Cards
from companion.rules.declaration import MOST_PACKS
from companion.rules.fact import Fact
from companion.rules.refusal import Refusal

if TYPE_CHECKING:
    from companion.rules.house_rules import HouseRules


def copies(card: Card, rules: HouseRules) -> int:
    """How many the packs hold of a card, or of a bare rank."""
    if card == JOKER:
        return rules.jokers
    return rules.packs if card.suit else rules.packs * len(rules.deck.suits)


def ranks_in_play(rules: HouseRules) -> list[Card]:
    """The bare ranks, then any cards that count otherwise than their rank."""
    wild_card = [card for card in rules.deck.cards if str(card) == rules.wild_card]
    return [*rules.deck.bare_ranks, *wild_card] + [JOKER] * bool(rules.jokers)


def legal_spares(rules: HouseRules) -> list[Card]:
    return [card for card in ranks_in_play(rules) if rules.may_be_spare(card)]


@lru_cache(maxsize=256)
def most_points(rules: HouseRules, *, declarer: bool) -> int:
    if declarer:
        return max(map(rules.points, legal_spares(rules)), default=0)
    values = map(rules.points, rules.deck.cards * rules.packs + (JOKER,) * rules.jokers)
    return sum(sorted(values)[-rules.hand_size :])


def stock(players: int, rules: HouseRules) -> int:
    """The cards left after the deal and the first discard."""
    return len(rules.deck.cards) * rules.packs + rules.jokers - players * rules.hand_size - 1


def require_stock(players: int, rules: HouseRules) -> None:
    if rules.variant.has_cards and stock(players, rules) < 1:
        deal = Fact("no_stock", hands=players, size=rules.hand_size, packs=rules.packs)
        raise Refusal("too_many_players", deal)


def stock_warning(players: int, rules: HouseRules) -> Fact | None:
    left = stock(players, rules)
    if left >= rules.variant.thin_stock or not rules.variant.has_cards:
        return None
    return Fact("thin_stock", left=max(left, 0), may_add_a_pack=rules.packs < MOST_PACKS)


def _tally(cards: Cards) -> list[Card]:
    """A card counts once as itself and once toward its rank."""
    return [*cards, *(type(card)(card.rank) for card in cards if card.suit)]


def used_up(shown: Mapping[str, Cards], rules: HouseRules) -> list[Card]:
    seen = Counter(card for cards in shown.values() for card in _tally(cards))
    return [card for card, count in seen.items() if count >= copies(card, rules)]


def surplus(shown: Mapping[str, Cards], rules: HouseRules) -> dict[str, Refusal]:
    """The players who show a card that the packs have run out of, in the order given."""
    seen: dict[Card, list[str]] = {}
    faults = {}
    for player, cards in shown.items():
        tally = _tally(cards)
        for card in tally:
            seen.setdefault(card, []).append(player)
        for card in tally:
            if len(seen[card]) > copies(card, rules):
                faults[player] = _one_too_many(card, Counter(seen[card]), rules)
                break
    return faults


def _one_too_many(card: Card, holders: Counter[str], rules: HouseRules) -> Refusal:
    held = copies(card, rules)
    if not held:
        return Refusal("too_many_copies", Fact("no_jokers"))
    return Refusal("too_many_copies", Fact("one_too_many", card=card, held=held, players=holders))
