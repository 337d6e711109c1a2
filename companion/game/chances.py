"""An estimate of each player's chance of each place, from playing the game out many times.

The model is stated in docs/money.md. Its generator has a fixed seed, so it is a pure function.
"""

import random
from functools import lru_cache
from itertools import cycle, groupby
from statistics import fmean, pvariance
from typing import NamedTuple

from companion.game.pot import weights_by_place
from companion.game.table import Table
from companion.rules.house_rules import HouseRules
from companion.rules.packs import copies, legal_spares, ranks_in_play

# Fitted to classic play: 4.1 cards left over, worth 22 points with a deviation of 14.
_MELD_MADE, _MELD_LONGER, _KEEPS_LOW_CARDS = 0.45, 0.3, 1.6
_NO_SPARE, _RUMMY = 1 / 6, 0.001
_SAMPLE_HANDS = 3_001
# Work is counted in hands dealt, not in time, so that the figures do not depend on the machine.
_MOST_GAMES, _MOST_HANDS, _LONGEST_GAME = 10_000, 200_000, 150
_SHORTEST_LEAP = 6


class RoundModel(NamedTuple):
    """Samples of what a hand scores. None is a Rummy."""

    declarer: list[int | None]
    other: list[int | None]


def chances_of_places(table: Table) -> dict[str, list[float]]:
    """For each player, the chance of first place, of second, and so on."""
    places, count = table.places, len(table.seats)
    playing = [] if table.finished else [seat for seat in table.seats if not seat.out]
    last = 2 if table.rules.stop_at_last_two and count > 2 else 1
    by_total = _play_out(tuple(sorted(seat.total for seat in playing)), table.rules, last)
    chances = {s.name: by_total[s.total] + [0.0] * (count - len(playing)) for s in playing}
    for place in range(count):
        settled = weights_by_place(places, [int(other == place) for other in range(count)])
        for name in places.keys() - {seat.name for seat in playing}:
            chances.setdefault(name, []).append(float(settled[name]))
    return {name: chances[name] for name in table.names}


def chances_of_winning(table: Table) -> dict[str, float]:
    return {name: places[0] for name, places in chances_of_places(table).items()}


def fair_shares(table: Table) -> dict[str, int]:
    """Each player's expected part of the pot, in ten-thousandths."""
    shares = table.rules.pot_shares[: len(table.seats)]
    return {
        name: round(10_000 * sum(c * s for c, s in zip(places, shares, strict=False)) / sum(shares))
        for name, places in chances_of_places(table).items()
    }


@lru_cache(maxsize=16)
def round_model(rules: HouseRules) -> RoundModel:
    dice = random.Random(7)
    plain = [card for card in ranks_in_play(rules) if not rules.is_wild(card)]
    values = [rules.points(card) for card in plain]
    kept = [
        copies(card, rules) / (_KEEPS_LOW_CARDS * fmean(values) / 3 + rules.points(card))
        for card in plain
    ]
    leftovers = iter(dice.choices(values, kept, k=_SAMPLE_HANDS * rules.hand_size))
    spares = [rules.points(card) for card in legal_spares(rules) if not rules.is_wild(card)]
    spare_weights = [1 / (10 + points) for points in spares]

    def other() -> int:
        made = [dice.random() < _MELD_MADE for _ in range(rules.hand_size // 3)].count(True)
        melded = sum(3 + (dice.random() < _MELD_LONGER) for _ in range(made))
        return sum(next(leftovers) for _ in range(rules.hand_size - melded))

    model = RoundModel([], [other() for _ in range(_SAMPLE_HANDS)])
    for spare in dice.choices(spares or [0], spare_weights or None, k=_SAMPLE_HANDS):
        if not spares or dice.random() < _NO_SPARE:
            model.declarer.append(-rules.clean_bonus)
        else:
            model.declarer.append(0 if rules.spare_counts == "never" else spare)
    if rules.rummy != "nothing":
        rummies = round(_RUMMY * _SAMPLE_HANDS)
        model.declarer[:rummies] = [None] * rummies
        if rules.rummy_for == "anyone":
            model.other[:rummies] = [None] * rummies
    return model


@lru_cache(maxsize=256)
def _play_out(totals: tuple[int, ...], rules: HouseRules, last: int) -> dict[int, list[float]]:
    """The chances of each place for each total. Players on equal totals pool their games."""
    if not totals:
        return {}
    table = _Simulation(rules, last)
    tally = {total: [0.0] * len(totals) for total in totals}
    games = 0
    while games < _MOST_GAMES and table.hands < _MOST_HANDS:
        games += 1
        place = 0
        for _, equals in groupby(sorted(table.play(totals)), key=lambda result: result[:2]):
            tied = [seat for *_, seat in equals]
            for seat in tied:
                for covered in range(place, place + len(tied)):
                    tally[totals[seat]][covered] += 1 / len(tied)
            place += len(tied)
    return {t: [times / games / totals.count(t) for times in row] for t, row in tally.items()}


class _Simulation:
    def __init__(self, rules: HouseRules, last: int) -> None:
        self.limit, self.rummy_wins, self.last = rules.limit, rules.rummy == "wins", last
        self.dice = random.Random(7)
        self.model = round_model(rules)
        self.hands = 0
        self.others = cycle(self.dice.choices(self.model.other, k=50_021))
        self.moments = [
            (fmean(scored), pvariance(scored), 1 - len(scored) / len(sample))
            for sample in self.model
            for scored in [[points for points in sample if points is not None]]
        ]
        self.pace = max(self.moments[1][0], 1)

    def play(self, start: tuple[int, ...]) -> list[tuple[int, int, int]]:
        """One game, as (-round of going out, total, seat): the lowest is the winner."""
        totals = dict(enumerate(start))
        results = []
        for turn in range(1, _LONGEST_GAME):
            self.hands += len(totals)
            leap = int((self.limit - max(totals.values())) / self.pace / 1.5)
            rummies = self._leap(totals, leap) if leap >= _SHORTEST_LEAP else self._round(totals)
            if rummies and self.rummy_wins:
                out = [seat for seat in totals if seat not in rummies]
            else:
                bar = max(self.limit, min(totals.values()) + 1)
                out = [seat for seat, total in totals.items() if total >= bar]
            for seat in out:
                results.append((-turn, totals.pop(seat), seat))
            if len(totals) <= self.last:
                break
        return results + [(-_LONGEST_GAME, total, seat) for seat, total in totals.items()]

    def _round(self, totals: dict[int, int]) -> list[int]:
        draw, others = self.dice.random, self.others
        declarer = int(draw() * len(totals))
        rummies = []
        for place, (seat, total) in enumerate(totals.items()):
            if place == declarer:
                points = self.model.declarer[int(draw() * _SAMPLE_HANDS)]
            else:
                points = next(others)
            if points is None:
                rummies.append(seat)
            totals[seat] = min(total, 0) if points is None else total + points
        return rummies

    def _leap(self, totals: dict[int, int], rounds: int) -> list[int]:
        """Many rounds at once while nobody is near the limit, by the normal law of their sum."""
        self.hands += 2 * len(totals)
        down = 1 / len(totals)
        (mean_d, variance_d, rummy_d), (mean_o, variance_o, rummy_o) = self.moments
        mean = down * mean_d + (1 - down) * mean_o
        variance = down * variance_d + (1 - down) * variance_o
        # One player's going down is the others' not, which widens the gaps between them.
        variance += down * (mean_d - mean_o) ** 2
        no_rummy = (1 - down * rummy_d - (1 - down) * rummy_o) ** rounds
        rummies = []
        for seat, total in totals.items():
            scored = float(rounds)
            if self.dice.random() > no_rummy:
                rummies.append(seat)
                total, scored = min(total, 0), rounds * self.dice.random()
            totals[seat] = total + round(self.dice.gauss(scored * mean, (scored * variance) ** 0.5))
        return rummies
