from itertools import combinations, product

import pytest
from hypothesis import given, settings

from companion.rules import Card, HouseRules, Refusal, best_arrangement, parse_cards
from companion.rules.arrangement import lay_off
from companion.rules.going_down import go_down
from companion.rules.house_rules import CLASSIC
from companion.rules.melds import is_meld, read_meld
from tests.support.brute_force import BruteForce
from tests.support.random_play import dense_pack, random_rules, seeded_dice


def goes_down(cards, rules=CLASSIC):
    try:
        return go_down(cards, rules)
    except Refusal:
        return None


@pytest.mark.parametrize(
    ("hand", "spare", "points", "down_with", "rummy"),
    [
        ("5H 6H 7H 8H 8C 8D KS", "", 10, None, False),
        ("6H 6S 2D 5C 5D JS AH", "", 21, None, False),
        ("6H 6S 2D 5C 5D JS AH", "6", 11, None, False),
        ("AD AH 2S 3C 4C 5C 7C", "", 2, 7, False),
        ("4C 5C 6C JH JD JS AD", "", 1, 1, False),
        ("4C 5C 6C JH JD JS 8D", "", 8, None, False),
        ("8S 9S 2D JS QS KS AS", "", 0, 0, True),
        ("3H 4H 5H 6H 7H 8H 9H", "", 0, 0, True),
        ("QH KH AH 2C 3H 4H 5H", "", 0, 0, False),
        ("7H 7H 7S 7S 7C 7C 7D", "", 0, 0, False),
    ],
)
def test_the_hands_that_trap_a_greedy_solver(hand, spare, points, down_with, rummy):
    cards = parse_cards(hand)
    best, down = best_arrangement(cards, CLASSIC, *parse_cards(spare)), goes_down(cards)
    assert (best.points, best.rummy, down and down.points) == (points, rummy, down_with)


def test_the_counts_over_every_hand_from_twelve_cards_twice():
    kinds = parse_cards("AH 2H 3H 4H 6H JH QH KH AS 2S 4S KS")
    hands = set(combinations(sorted(kinds * 2), 7))
    best = [best_arrangement(hand, CLASSIC) for hand in hands]
    assert len(hands) == 16_236
    assert sum(each.points for each in best) == 256_811
    assert sum(each.rummy for each in best) == 13
    assert sum(best_arrangement(hand, CLASSIC, Card(4)).points for hand in hands) == 212_162
    assert sum(goes_down(hand) is not None for hand in hands) == 5_293


@pytest.mark.parametrize(("aces", "count"), [("high_or_low", 4_604), ("low", 4_100)])
def test_the_count_of_fully_melded_hands_from_one_pack(aces, count):
    rules = HouseRules(packs=1, wild_rank=None, aces=aces)
    kin = [[Card(rank, suit) for rank in range(1, 14)] for suit in "SHCD"]
    kin += zip(*kin, strict=True)
    threes, fours = (
        [meld for cards in kin for meld in combinations(cards, size) if is_meld(meld, rules)]
        for size in (3, 4)
    )
    hands = {frozenset(a + b) for a, b in product(threes, fours) if len({*a, *b}) == 7}
    assert len(hands) == count
    assert not any(best_arrangement(hand, rules).left for hand in hands)


def declared_melds(dice, pack, rules):
    trials = (read_meld(dice.sample(pack, dice.choice([3, 3, 4])), rules) for _ in range(150))
    return [meld for meld in trials if meld][: rules.hand_size // 3]


@settings(max_examples=150)
@given(seeded_dice)
def test_the_solver_equals_the_brute_force_under_any_house_rules(dice):
    rules = random_rules(dice)
    brute, pack = BruteForce(rules), dense_pack(dice, rules)
    hand, spare = tuple(pack[: rules.hand_size]), dice.choice([None, *pack])
    melds = declared_melds(dice, pack, rules)
    on_table = [meld.cards for meld in melds]

    best = best_arrangement(hand, rules, spare, melds=melds)
    assert (best.points, len(best.laid_off)) == brute.best(hand, spare, on_table)
    assert best.rummy == brute.is_rummy(hand)
    assert all(brute.is_meld(meld.cards) for meld in best.melds)
    placed = [card for meld in best.melds for card in meld.cards]
    assert sorted([*placed, *(lay.card for lay in best.laid_off), *best.left]) == sorted(hand)
    assert best_arrangement(dice.sample(hand, len(hand)), rules, spare, melds=melds) == best

    rest = lay_off(hand[:5], rules, spare, melds)
    assert (rest.points, len(rest.laid_off)) == brute.best(hand[:5], spare, on_table, False)

    down = goes_down(hand, rules)
    found = down and (down.points, down.left[0].rank if down.left else -1)
    assert found == brute.going_down(hand)


def test_a_hand_that_divides_in_two_ways_takes_the_longest_and_lowest_meld_first():
    down = go_down(parse_cards("5H 6H 7H 8H 8C 8D 8S"), CLASSIC)
    assert [meld.cards for meld in down.melds] == [
        parse_cards("5H 6H 7H 8H"),
        parse_cards("8C 8D 8S"),
    ]


def test_a_whole_hand_needs_its_suits_and_has_a_limit():
    with pytest.raises(Refusal, match="The 7 needs its suit"):
        best_arrangement(parse_cards("7 7H 7S"), CLASSIC)
    with pytest.raises(Refusal, match="at most thirteen"):
        best_arrangement(parse_cards("2C " * 40), CLASSIC)
