"""What a meld is: cards that stand as themselves, and wilds that stand for the rest.

Cards are named by their place in a list, and a choice of cards is a bit mask over that list.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Literal

from companion.rules.cards import ACE, KING, SUITS, Card
from companion.rules.house_rules import HouseRules

SHORTEST_MELD = 3
Kind = Literal["set", "sequence"]
# The kind of meld, all its cards, and those of them that stand as themselves.
Reading = tuple[Kind, int, int]
# Each card's bit, with a key that no other card standing as itself may share.
_Members = list[tuple[int, int]]

_SUIT_KEYS = {suit: 1 << place for place, suit in enumerate(SUITS)}
_ANY = 1_000


@cache
def runs(length: int, aces: str) -> list[tuple[int, ...]]:
    """The ranks of every sequence of this length, lowest first."""
    last_start = {"low": KING + 1 - length, "high_or_low": KING + 2 - length}.get(aces, KING)
    return [
        tuple((start + step) % KING + 1 for step in range(length)) for start in range(last_start)
    ]


@cache
def _run_keys(aces: str) -> list[tuple[int, int]]:
    return [
        (length, sum(1 << rank for rank in run))
        for length in range(SHORTEST_MELD, KING + 1)
        for run in runs(length, aces)
    ]


@cache
def shortest_run(ranks: int, aces: str) -> int:
    """The length of the shortest sequence through these ranks, given as bits."""
    return next(length for length, run in _run_keys(aces) if not ranks & ~run)


def readings(cards: Sequence[Card], rules: HouseRules, required: int = 0) -> Iterator[Reading]:
    """Every meld among the cards that holds all those `required`, in each way it can be read."""
    wild_rank, repeats, aces = rules.wild, rules.set_repeats_suits, rules.aces
    cap = rules.max_wilds or _ANY
    wilds = 0
    # The empty groups are for melds of nothing but wilds.
    ranks: dict[int, _Members] = {0: []}
    suits: dict[str, _Members] = {"": []}
    for place, (rank, suit) in enumerate(cards):
        bit = 1 << place
        if suit:
            ranks.setdefault(rank, []).append((bit, 0 if repeats else _SUIT_KEYS[suit]))
            suits.setdefault(suit, []).append((bit, 1 << rank))
        if not rank or (suit and rank == wild_rank):
            wilds |= bit
    spares = min(wilds.bit_count(), cap)

    for members in ranks.values():
        if len(members) + spares >= SHORTEST_MELD:
            # Where suits may repeat, a two in a set of twos has no reason to be a wild.
            pool = wilds & ~sum(bit for bit, _ in members) if repeats else wilds
            longest = _ANY if repeats else len(SUITS)
            for own, _ in _cores(members, required & ~pool):
                if own.bit_count() + spares >= SHORTEST_MELD:
                    for meld in _filled(own, pool, required, SHORTEST_MELD, longest, cap):
                        yield "set", meld, own
    for members in suits.values():
        if len(members) + spares >= SHORTEST_MELD:
            for own, held in _cores(members, required & ~wilds):
                shortest = shortest_run(held, aces)
                if own.bit_count() + spares >= shortest:
                    for meld in _filled(own, wilds, required, shortest, KING, cap):
                        yield "sequence", meld, own


def _cores(members: _Members, required: int) -> _Members:
    """The choices of members with no key twice that hold all the required cards."""
    cores = [(0, 0)]
    for bit, key in members:
        grown = [(own | bit, keys | key) for own, keys in cores if not keys & key]
        cores = grown if bit & required else cores + grown
        required &= ~bit
    return [] if required else cores


def _filled(own: int, wilds: int, required: int, least: int, most: int, cap: int) -> list[int]:
    """The core with each choice of wilds that brings it to a legal size."""
    most = min(most, own.bit_count() + cap)
    base = own | required
    choice = free = wilds & ~base
    melds = []
    while True:
        if least <= (base | choice).bit_count() <= most:
            melds.append(base | choice)
        if not choice:
            return melds
        choice = (choice - 1) & free


def plain_melds(cards: Sequence[Card], rules: HouseRules) -> dict[int, Kind]:
    """What `readings` finds in a sorted hand with no wilds, the usual case, in a single pass."""
    melds: dict[int, Kind] = {}
    # By suit, the unbroken chains of cards that end at this rank, and at the rank below.
    here: dict[str, list[int]] = {}
    below: dict[str, list[int]] = {}
    last_rank = first_of_rank = 0
    turns = list(enumerate(cards))
    if rules.aces != "low" and cards and cards[-1].rank == KING:
        # The low cards get a second turn, to follow the king.
        lowest = KING if rules.aces == "round_the_corner" else ACE
        turns += [(at, Card(rank + KING, suit)) for at, (rank, suit) in turns if rank <= lowest]
    for place, (rank, suit) in turns:
        bit = 1 << place
        if rank != last_rank:
            below, here = here if rank == last_rank + 1 else {}, {}
            last_rank, first_of_rank = rank, place
        elif place - first_of_rank > 1:
            for others in range(3, 1 << place - first_of_rank):
                meld = others << first_of_rank | bit
                if others & others - 1 and (rules.set_repeats_suits or _suits_differ(cards, meld)):
                    melds[meld] = "set"
        chains = [bit]
        for chain in below.get(suit, ()):
            if not chain & bit:
                chains.append(chain | bit)
                if chain & chain - 1:
                    melds[chain | bit] = "sequence"
        here[suit] = here[suit] + chains if suit in here else chains
    return melds


def _suits_differ(cards: Sequence[Card], mask: int) -> bool:
    return len({card.suit for card in chosen(cards, mask)}) == mask.bit_count()


@lru_cache(maxsize=4096)
def places(mask: int) -> tuple[int, ...]:
    return tuple(place for place in range(mask.bit_length()) if mask >> place & 1)


def chosen(cards: Sequence[Card], mask: int) -> tuple[Card, ...]:
    return tuple([cards[place] for place in places(mask)])
