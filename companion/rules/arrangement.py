"""The exactly best way to meld a hand and lay off the rest."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from companion.rules.cards import KING, Card, Cards, require_suits
from companion.rules.covers import Layable, Meldable, members
from companion.rules.house_rules import HouseRules
from companion.rules.melds import Meld, read_rummy
from companion.rules.readings import chosen
from companion.rules.refusal import Refusal

# One number ranks arrangements: by points, then cards laid off, then cards laid on melds rather
# than the spare, then cards left. Each weight is more than thirteen of the next.
_POINT, _ON_SPARE, _ON_MELD, _LEFT = 8192, 256, 256 + 16, 1


class LayOff(NamedTuple):
    card: Card
    # The declarer's meld that takes the card, or None for the spare.
    meld: Meld | None


class Arrangement(NamedTuple):
    melds: tuple[Meld, ...] = ()
    laid_off: tuple[LayOff, ...] = ()
    left: Cards = ()
    points: int = 0
    rummy: bool = False


def best_arrangement(
    cards: Iterable[Card],
    rules: HouseRules,
    spare: Card | None = None,
    *,
    melds: Sequence[Meld] = (),
) -> Arrangement:
    """A Rummy, or else the fewest points after laying off on the declarer's spare and melds."""
    hand = tuple(sorted(cards))
    if len(hand) > KING:
        raise Refusal("card_count", f"A hand has at most thirteen cards, not {len(hand)}")
    require_suits(hand)
    meldable = Meldable(hand, rules)
    if meldable.whole in meldable:
        return all_melded(hand, meldable, rules)
    return _cheapest(hand, meldable, rules, spare, melds)


def all_melded(hand: Cards, meldable: Meldable, rules: HouseRules) -> Arrangement:
    rummy = read_rummy(hand, rules)
    if rummy:
        return Arrangement((rummy,), rummy=True)
    return Arrangement(meldable.divide(meldable.whole))


def lay_off(
    left: Cards, rules: HouseRules, spare: Card | None, melds: Sequence[Meld]
) -> Arrangement:
    """The best lay-off of cards that their holder has not melded."""
    return _cheapest(tuple(sorted(left)), Meldable((), rules), rules, spare, melds)


def _cheapest(
    hand: Cards, meldable: Meldable, rules: HouseRules, spare: Card | None, melds: Sequence[Meld]
) -> Arrangement:
    spare_rank = spare.rank if spare and rules.lays_on_spare else None
    melds = melds if rules.lays_on_melds else ()
    layable = Layable(hand, melds, rules)
    costs = [
        _ON_SPARE if card.rank == spare_rank else rules.points(card) * _POINT + _LEFT
        for card in hand
    ]
    melded, laid = _most_saved(meldable.family, layable.family, costs)

    laid_off = [
        LayOff(card, meld)
        for meld, part in zip(melds, layable.divide(laid), strict=True)
        for card in chosen(hand, part)
    ]
    rest = chosen(hand, ~(melded | laid))
    laid_off += [LayOff(card, None) for card in rest if card.rank == spare_rank]
    left = tuple([card for card in reversed(rest) if card.rank != spare_rank])
    return Arrangement(meldable.divide(melded), tuple(laid_off), left, sum(map(rules.points, left)))


def _most_saved(meldable: int, layable: int, costs: list[int]) -> tuple[int, int]:
    """The cards to meld and the cards to lay on melds that together save the most."""
    if meldable == layable == 1:
        return 0, 0
    cost = _adder(costs)
    lays = [(cost(laid) - _ON_MELD * laid.bit_count(), laid) for laid in members(layable)]
    lays.sort(reverse=True)
    best, choice = -1, (0, 0)
    for melded in members(meldable):
        saved = cost(melded)
        for more, laid in lays:
            if saved + more <= best:
                break
            if not laid & melded:
                best, choice = saved + more, (melded, laid)
    return choice


def _adder(costs: list[int]) -> Callable[[int], int]:
    """Adds up the costs in a mask, from a small table for each half of the hand."""
    half = len(costs) // 2
    low, high = [0], [0]
    for place, cost in enumerate(costs):
        table = low if place < half else high
        table += [total + cost for total in table]
    low_bits = len(low) - 1
    return lambda mask: low[mask & low_bits] + high[mask >> half]
