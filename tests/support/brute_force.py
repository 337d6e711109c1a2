"""The rules again, as slowly and plainly as possible, sharing no logic with the engine."""

from collections import Counter
from functools import lru_cache
from itertools import combinations

RANK_TEXTS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]


class BruteForce:
    def __init__(self, rules):
        self.rules = rules
        self.wild_ranks = {0, RANK_TEXTS.index(rules.wild_rank) + 1 if rules.wild_rank else 0}
        self.is_meld = lru_cache(None)(self._is_meld)
        self.leftovers = lru_cache(None)(self._leftovers)

    def value(self, card):
        rules = self.rules
        if card.rank in self.wild_ranks:
            return rules.wild_points
        return {1: rules.ace_points, **dict.fromkeys((11, 12, 13), rules.picture_points)}.get(
            card.rank, card.rank
        )

    def _sequences(self, length):
        line = {
            "low": [*range(1, 14)],
            "high_or_low": [*range(1, 14), 1],
            "round_the_corner": [*range(1, 14)] * 2,
        }[self.rules.aces]
        for start in range(len(line) - length + 1 if length <= 13 else 0):
            for suit in "SHCD":
                yield [(rank, suit) for rank in line[start : start + length]]

    def _sets(self, cards):
        for rank in range(1, 14):
            if self.rules.set_repeats_suits:
                yield [card if card.rank == rank else (rank, "S") for card in cards]
            else:
                for suits in combinations("SHCD", len(cards)):
                    yield [(rank, suit) for suit in suits]

    def _wilds_to_make(self, cards, targets):
        """The fewest wilds with which the cards can stand for one of the targets."""
        counts = []
        plain = {card for card in cards if card.rank not in self.wild_ranks}
        for target in targets:
            if plain.issubset(target):
                standing_in = list((Counter(cards) - Counter(target)).elements())
                if all(card.rank in self.wild_ranks for card in standing_in):
                    counts.append(len(standing_in))
        return min(counts, default=999)

    def _is_meld(self, cards):
        plain = [card for card in cards if card.rank not in self.wild_ranks]
        if len(cards) < 3 or min(len({c.rank for c in plain}), len({c.suit for c in plain})) > 1:
            return False
        targets = [*self._sets(cards), *self._sequences(len(cards))]
        return self._wilds_to_make(cards, targets) <= (self.rules.max_wilds or 99)

    def is_rummy(self, cards):
        allowed = (self.rules.max_wilds or 99) if self.rules.rummy_wilds else 0
        return self._wilds_to_make(cards, self._sequences(len(cards))) <= allowed

    def _leftovers(self, cards):
        """Everything that can be left of a sorted hand by taking out melds."""
        found = {cards}
        for meld, rest in _parts(cards):
            if self.is_meld(meld):
                found |= self.leftovers(rest)
        return found

    def best(self, cards, spare=None, melds=(), may_meld=True):
        """The fewest points, and then the fewest cards laid off."""
        hand = tuple(sorted(cards))
        options = {(left, 0) for left in (self.leftovers(hand) if may_meld else [hand])}
        for meld in melds if self.rules.lay_off in ("melds", "both") else ():
            options |= {
                (rest, laid + len(added))
                for left, laid in options
                for added, rest in _parts(left)
                if self.is_meld(tuple(sorted(meld + added)))
            }
        rank = spare.rank if spare and self.rules.lay_off in ("spare", "both") else None
        return min(
            (
                sum(self.value(card) for card in left if card.rank != rank),
                laid + sum(card.rank == rank for card in left),
            )
            for left, laid in options
        )

    def going_down(self, cards):
        """The points and the rank of the spare (-1 for none), or None if it may not."""
        most = self.rules.spare_max
        ways = [
            (sum(map(self.value, left)), left[0].rank if left else -1)
            for left in self.leftovers(tuple(sorted(cards)))
            if not left
            or (
                len(left) == 1
                and most
                and (left[0].rank <= most or left[0].rank in self.wild_ranks)
            )
        ]
        return min(ways, default=None)


def _parts(cards):
    for size in range(1, len(cards) + 1):
        for places in combinations(range(len(cards)), size):
            yield (
                tuple(cards[place] for place in places),
                tuple(card for place, card in enumerate(cards) if place not in places),
            )
