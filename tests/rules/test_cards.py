import subprocess
import sys

import pytest

from companion.rules import Card, Refusal, parse_cards


@pytest.mark.parametrize("typed", ["10H", "th", "T♥", "♥10", "10♥️", "10♥︎", " 10h\r\n", "１０Ｈ"])
def test_every_spelling_of_a_card_reads_the_same(typed):
    assert parse_cards(typed) == (Card(10, "H"),)


def test_commas_bare_ranks_and_jokers():
    assert [str(card) for card in parse_cards("as,k , jk,,7")] == ["AS", "K", "JK", "7"]


@pytest.mark.parametrize("piece", ["1H", "11S", "KX", "H", "5H6X", "jacks", "kings", "♥"])
def test_anything_else_is_quoted_in_the_error(piece):
    with pytest.raises(Refusal, match=f"“{piece}” is not a card"):
        parse_cards(f"AS {piece} KD")


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("Joker * jk 🃏", "JK JK JK JK"),
        ("Ace, king, ten two", "A K 10 2"),
        ("queen of hearts, 7 clubs, Ace♠", "QH 7C AS"),
        ("KQ64", "K Q 6 4"),
        ("964 5h6h10h*", "9 6 4 5H 6H 10H JK"),
        ("K ♠ Q ♥️ 4", "KS QH 4"),
        ("♠ K ♥ 10", "KS 10H"),
        ("K ♠Q", "K QS"),
        ("٧♥ १० ۴", "7H 10 4"),
        ("\u200eK\u200f 4", "K 4"),
    ],
)
def test_cards_by_name_run_together_or_with_the_suit_apart(typed, cards):
    assert " ".join(map(str, parse_cards(typed))) == cards


@pytest.mark.parametrize(
    ("typed", "says"), [("23", "23 points"), ("QJK", "a joker"), ("JKS", "a joker")]
)
def test_a_run_that_reads_two_ways_is_refused_with_both(typed, says):
    with pytest.raises(Refusal, match=f"“{typed}” is ambiguous.*{says}"):
        parse_cards(typed)


def test_the_rules_load_neither_flask_nor_sqlalchemy():
    code = "import sys, companion.rules; print({'flask', 'sqlalchemy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
