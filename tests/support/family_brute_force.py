"""Chinchón and pool rummy by trying everything. It shares no code with the engine.

A card is a rank and a suit, as in (12, "E"), and a joker is (0, "").
"""

from collections import Counter
from functools import cache
from itertools import combinations


def without(cards, gone):
    return tuple(sorted((Counter(cards) - Counter(gone)).elements()))


def parts(cards, sizes):
    return {part for size in sizes for part in combinations(cards, size)}


def stand_ins(cards, wanted, is_wild):
    """How many wilds stand for others when the cards are laid out as those wanted, or None."""
    others = without(cards, wanted)
    return len(others) if all(map(is_wild, others)) else None


def sequences(cards, order, suits, is_wild):
    starts = range(len(order) - len(cards) + 1) if len(cards) >= 3 else ()
    runs = ([(r, s) for r in order[at : at + len(cards)]] for at in starts for s in suits)
    return {stand_ins(cards, run, is_wild) for run in runs} - {None}


class Chinchon:
    def __init__(self, rules):
        self.rules = rules
        self.order = [n for n in range(1, 13) if rules.pack == "spanish_48" or n not in (8, 9)]
        self.is_meld, self.fewest = cache(self.is_meld), cache(self.fewest)

    def is_wild(self, card):
        return card[0] == 0 or (card == (1, "O") and self.rules.wild_card == "1O")

    def value(self, card):
        pictures = {"ten": (10, 10, 10), "numbered": (10, 11, 12), "in_order": (8, 9, 10)}
        numbers = [*range(10), *pictures[self.rules.pictures]]
        return self.rules.wild_points if self.is_wild(card) else numbers[card[0]]

    def allowed(self, counts):
        return [n for n in counts if n <= (self.rules.max_wilds or n)]

    def as_sequence(self, cards):
        return self.allowed(sequences(cards, self.order, "OCEB", self.is_wild))

    def is_meld(self, cards):
        strangers = ([card for card in cards if card[0] != rank] for rank in self.order)
        as_set = self.allowed(len(each) for each in strangers if all(map(self.is_wild, each)))
        return len(cards) >= 3 and bool(as_set or self.as_sequence(cards))

    def fewest(self, cards, table=(), value=None):
        """After laying off on the melds on the table."""
        if table:
            fits = [p for p in parts(cards, range(8)) if self.is_meld(tuple(sorted(table[0] + p)))]
            return min(self.fewest(without(cards, part), table[1:]) for part in fits)
        melds = filter(self.is_meld, parts(cards, range(3, 8)))
        options = [self.fewest(without(cards, meld), (), value) for meld in melds]
        return min([sum(map(value or self.value, cards)), *options])

    def all_melded(self, cards):
        return self.fewest(cards, (), bool) == 0

    def closing(self, cards):
        """The closer's points and whether they win the game, or None if he may not close."""
        if wilds := self.as_sequence(cards):
            natural = min(wilds) == 0
            return -(self.rules.clean_bonus if natural else self.rules.wild_rummy_bonus), natural
        if self.all_melded(cards):
            return -self.rules.clean_bonus, False
        spares = [self.value(card) for card in cards if self.all_melded(without(cards, [card]))]
        legal = spares and self.rules.spare_max and min(spares) <= self.rules.spare_max
        return (min(spares), False) if legal else None


class Pool:
    def __init__(self, wild, most_points):
        self.wild, self.most_points = wild, most_points
        self.kinds, self.outcomes = cache(self.kinds), cache(self.outcomes)

    def is_wild(self, card):
        return card[0] in (0, self.wild)

    def value(self, cards):
        return sum(0 if self.is_wild(c) else 10 if c[0] == 1 else min(c[0], 10) for c in cards)

    def kinds(self, cards):
        plain = [card for card in cards if not self.is_wild(card)]
        found = set()
        if len({suit for _, suit in plain}) <= 1:
            suits = {suit for _, suit in plain or cards} - {""}
            wilds = sequences(cards, [*range(1, 14), 1], suits, self.is_wild) - {len(cards)}
            found |= {"sequence" if n else "pure" for n in wilds}
        if len(cards) in (3, 4) and len({rank for rank, _ in plain}) <= 1:
            for rank in {rank for rank, _ in cards} - {0}:
                for suits in combinations("SHCD", len(cards)):
                    if stand_ins(cards, [(rank, s) for s in suits], self.is_wild) is not None:
                        found.add("set")
        return found

    def outcomes(self, cards):
        """By sequences (up to two) and whether one is pure: the least points and cards left."""
        if not cards:
            return {(0, False): (0, 0)}
        first, rest = cards[:1], cards[1:]
        best = {k: (p + self.value(first), n + 1) for k, (p, n) in self.outcomes(rest).items()}
        for others in parts(rest, range(2, 13)):
            for kind in self.kinds(first + others):
                for (runs, pure), left in self.outcomes(without(rest, others)).items():
                    key = min(2, runs + (kind != "set")), pure or kind == "pure"
                    best[key] = min(left, best.get(key, left))
        return best

    def may_show(self, cards):
        return self.outcomes(cards).get((2, True)) == (0, 0)

    def fewest(self, cards):
        pures = [part for part in parts(cards, range(3, 14)) if "pure" in self.kinds(part)]
        options = [self.value(without(cards, pure)) for pure in [(), *pures]]
        both = self.outcomes(cards).get((2, True))
        return min(self.most_points, *options, *(both[:1] if both else ()))

    def declared(self, groups, left):
        """Each group is read whole, or divided into melds, whichever suits the player."""
        states = {(0, False)}
        for group in groups:
            ways = [key for key, (_, over) in self.outcomes(group).items() if not over]
            states = {(min(2, a + b), p or q) for a, p in states for b, q in ways}
        if (2, True) in states:
            return min(self.most_points, self.value(left))
        saved = max((self.value(each) for each in groups if "pure" in self.kinds(each)), default=0)
        return min(self.most_points, self.value(sum(groups, left)) - saved)
