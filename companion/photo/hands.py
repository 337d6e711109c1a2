"""Splitting cards into hands by how they lie. Gaps are between middles, in card lengths."""

import cmath
import math
from itertools import combinations
from statistics import fmean

from companion.photo.corners import Sighting
from companion.photo.sights import Known

Hand = list[Sighting]

# Cards this close overlap by too much to be two people's. This close, they are side by side.
_OVERLAPPING, _SIDE_BY_SIDE = 0.45, 1.0
# How far apart one hand's melds may lie: among other hands, and with the photo to themselves.
_AT_A_TABLE, _ALONE = 1.5, 2.4
_MOST_TURN = math.radians(40)
_USUAL_SIZES = (7, 13, 10)
_MOST_DISCARDS_SHOWING = 3


def gap(one: Sighting, other: Sighting) -> float:
    return abs(one.middle - other.middle) / ((one.length + other.length) / 2)


def _centre(hand: Hand) -> complex:
    return sum(card.middle for card in hand) / len(hand)


def _lie_alike(one: Hand, other: Hand) -> bool:
    """Neighbours' cards are turned to each other. Squaring makes upside down no different."""
    mine, theirs = (sum(card.corners[0].up ** 2 for card in heap) for heap in (one, other))
    return abs(cmath.phase(mine * theirs.conjugate())) / 2 < _MOST_TURN


def _grouped(cards: list[Sighting], size: int) -> list[Hand]:
    """Joins the nearest first, as long as that makes no more than a hand."""
    hand_of = {card: [card] for card in cards}
    widest_within = dict.fromkeys(cards, 0.0)
    reach = _ALONE if len(cards) <= size else _AT_A_TABLE
    gaps = sorted(((gap(*pair), *pair) for pair in combinations(cards, 2)), key=lambda way: way[0])
    # The second time, a hand may take a card too many, and evenly laid cards stay together.
    for is_lenient in (False, True):
        for apart, one, other in gaps:
            if apart > (_SIDE_BY_SIDE if is_lenient else reach):
                break
            if hand_of[one] is hand_of[other]:
                continue
            if apart > _AT_A_TABLE and not _lie_alike(hand_of[one], hand_of[other]):
                continue
            both = hand_of[one] + hand_of[other]
            widest = max(widest_within[one], widest_within[other])
            is_even = apart < 1.2 * widest and not len(hand_of[one]) == len(hand_of[other]) == size
            fits = (len(both) <= size + 2 or is_even) if is_lenient else len(both) <= size
            if fits or apart < _OVERLAPPING:
                hand_of |= dict.fromkeys(both, both)
                widest_within |= dict.fromkeys(both, max(widest, apart))
    return list({id(hand): hand for hand in hand_of.values()}.values())


def _wholeness(hands: list[Hand], size: int) -> float:
    """How many cards are in hands of that size. A hand that is one out counts for half."""
    return sum(len(hand) * max(0, 1 - abs(len(hand) - size) / 2) for hand in hands)


def _are_discards(heap: Hand, hands: list[Hand]) -> bool:
    """A few cards in the middle of fuller hands."""
    around = [_centre(hand) for hand in hands if len(hand) > _MOST_DISCARDS_SHOWING]
    if len(heap) > _MOST_DISCARDS_SHOWING or len(around) < 2:
        return False
    middle = sum(around) / len(around)
    return abs(_centre(heap) - middle) < 0.5 * fmean(abs(each - middle) for each in around)


def _clockwise(hands: list[Hand]) -> list[Hand]:
    if not hands:
        return []
    middle = sum(map(_centre, hands)) / len(hands)
    nearest = max(hands, key=lambda hand: _centre(hand).imag)
    start = cmath.phase(_centre(nearest) - middle)
    return sorted(hands, key=lambda hand: (cmath.phase(_centre(hand) - middle) - start) % math.tau)


def split(cards: list[Sighting], known: Known) -> tuple[list[Hand], Hand]:
    """The hands, clockwise from the nearest, and the cards that are in none."""
    sizes = (known.hand_size,) if known.hand_size else _USUAL_SIZES
    ways = ((_grouped(cards, size), size) for size in sizes)
    heaps, _ = max(ways, key=lambda way: _wholeness(*way))
    held = [heap for heap in heaps if not _are_discards(heap, heaps)]
    hands = sorted(held, key=len, reverse=True)[: known.players]
    return _clockwise(hands), [card for heap in heaps if heap not in hands for card in heap]
