import subprocess
import sys

import pytest

from companion.rules import Card, Refusal, parse_cards


@pytest.mark.parametrize("typed", ["10H", "th", "T♥", "♥10", "10♥️", "10♥︎", " 10h\r\n", "１０Ｈ"])
def test_every_spelling_of_a_card_reads_the_same(typed):
    assert parse_cards(typed) == (Card(10, "H"),)


def test_commas_bare_ranks_and_jokers():
    assert [str(card) for card in parse_cards("as,k , jk,,7")] == ["AS", "K", "JK", "7"]


@pytest.mark.parametrize("piece", ["1H", "11S", "KX", "H", "5H6H", "♥", "JKS"])
def test_anything_else_is_quoted_in_the_error(piece):
    with pytest.raises(Refusal, match=f"“{piece}” is not a card"):
        parse_cards(f"AS {piece} KD")


def test_the_rules_load_neither_flask_nor_sqlalchemy():
    code = "import sys, companion.rules; print({'flask', 'sqlalchemy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
