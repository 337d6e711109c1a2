"""The ways in which people type the cards of each kind of pack, in capitals."""

import re
from typing import NamedTuple

from companion.rules.cards import JOKER, RANKS, SUITS, Card, SpanishCard

_JOKERS = dict.fromkeys(("JK", "JOKER", "JÓKER", "COMODIN", "COMODÍN", "*", "🃏"), JOKER)
_ENGLISH_NUMBERS = "ACE TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN"


class Spelling(NamedTuple):
    cards: dict[str, Card]
    suits: dict[str, str]
    # What may stand before a suit that is typed apart, and the words that may come between.
    ranks: dict[str, Card]
    links: tuple[str, ...]
    # One of several cards that are typed with no space between them.
    short_card: re.Pattern[str]


def _french() -> Spelling:
    signs = {"S": "♠♤", "H": "♥♡❤", "C": "♣♧", "D": "♦♢"}
    names = {"S": "SPADE", "H": "HEART", "C": "CLUB", "D": "DIAMOND"}
    rank_names = [*_ENGLISH_NUMBERS.split(), "JACK", "QUEEN", "KING"]
    ranks = {text: Card(n) for n, text in [*RANKS.items(), (10, "T"), *enumerate(rank_names, 1)]}
    cards = _JOKERS | ranks
    for text, (rank, _) in ranks.items():
        for suit in SUITS:
            # After a name, S would be a plural: "kings" is no king of spades.
            if len(text) <= 2:
                cards[text + suit] = Card(rank, suit)
            for sign in signs[suit]:
                cards[text + sign] = cards[sign + text] = Card(rank, suit)
    suits = {t: s for s, name in names.items() for t in (s, *signs[s], name, f"{name}S")}
    short_card = re.compile(f"(?:10|[2-9TJQKA])[{''.join([*SUITS, *signs.values()])}]?|\\*")
    return Spelling(cards, suits, ranks, ("OF",), short_card)


def _spanish() -> Spelling:
    names = {"O": "ORO COIN", "C": "COPA CUP", "E": "ESPADA SWORD", "B": "BASTO BATON"}
    suits = {t: s for s, both in names.items() for n in both.split() for t in (s, n, f"{n}S")}
    rank_names = (
        " ".join(map(str, range(1, 13))),
        "UNO DOS TRES CUATRO CINCO SEIS SIETE OCHO NUEVE SOTA CABALLO REY",
        "AS DOS TRES CUATRO CINCO SEIS SIETE OCHO NUEVE DIEZ ONCE DOCE",
        _ENGLISH_NUMBERS,
        "ONE",
    )
    ranks: dict[str, Card] = {
        text: SpanishCard(rank) for row in rank_names for rank, text in enumerate(row.split(), 1)
    }
    # With no suit after it, AS could be the ace of spades.
    cards = _JOKERS | {text: card for text, card in ranks.items() if text != "AS"}
    cards |= {f"{n}{text}": SpanishCard(n, s) for n in range(1, 13) for text, s in suits.items()}
    # Each needs its suit, as 112 could be 1 12 or 11 2.
    return Spelling(cards, suits, ranks, ("DE", "OF"), re.compile(r"(?:1[0-2]|[1-9])[OCEB]|\*"))


FRENCH_SPELLING, SPANISH_SPELLING = _french(), _spanish()
