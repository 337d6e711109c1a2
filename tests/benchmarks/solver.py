"""The solver beside two gin rummy libraries. Runs in the peers' own environment."""

import random
import statistics

import pyspiel
from rlcard.games.base import Card as RlCard
from rlcard.games.gin_rummy.utils import melding, utils

from companion.rules import Card, HouseRules, best_arrangement
from tests.benchmarks.measuring import report, timed

RULES = HouseRules(packs=1, wild_rank=None, aces="low", hand_size=10)
SPIEL = pyspiel.gin_rummy.GinRummyUtils(13, 4, 10)


def dense_hand(dice):
    """Ten cards from five neighbouring ranks, where melds overlap most."""
    low = dice.randint(1, 9)
    return dice.sample([Card(rank, suit) for rank in range(low, low + 5) for suit in "SHCD"], 10)


def rlcard(hand):
    clusters = melding.get_best_meld_clusters(hand)
    return utils.get_deadwood_count(hand, clusters[0] if clusters else [])


dice = random.Random(1)
hands = [dense_hand(dice) for _ in range(2_000)]
for_rlcard = [[RlCard(suit, " A23456789TJQK"[rank]) for rank, suit in hand] for hand in hands]
for_spiel = [[13 * "SCDH".index(suit) + rank - 1 for rank, suit in hand] for hand in hands]

points = [best_arrangement(hand, RULES).points for hand in hands]
assert points == [rlcard(hand) for hand in for_rlcard]
differing = sum(a != SPIEL.min_deadwood(hand) for a, hand in zip(points, for_spiel, strict=True))

runs = {
    "Rummy Companion": lambda: [best_arrangement(hand, RULES).points for hand in hands],
    "RLCard": lambda: [melding.get_best_meld_clusters(hand) for hand in for_rlcard],
    "OpenSpiel": lambda: [SPIEL.min_deadwood(hand) for hand in for_spiel],
}
laps = [{name: timed(run) / len(hands) for name, run in runs.items()} for _ in range(5)]
each = {name: statistics.median(lap[name] for lap in laps) for name in runs}
for name, milliseconds in each.items():
    report(f"{name}, a hand", milliseconds)
report(
    "as fast as RLCard, with the same points",
    each["RLCard"] / each["Rummy Companion"],
    "×",
    least=1.5,
)
report(
    f"as fast as OpenSpiel ({differing} hands differ)",
    each["OpenSpiel"] / each["Rummy Companion"],
    "×",
)
