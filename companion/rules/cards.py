"""Cards."""

from collections.abc import Iterable
from typing import NamedTuple

from companion.rules.fact import Fact
from companion.rules.refusal import Refusal

ACE, KING = 1, 13
RANKS = dict(enumerate(("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"), 1))
SUITS = {"S": "♠", "H": "♥", "C": "♣", "D": "♦"}


class Card(NamedTuple):
    """Rank 1 (ace) to 13 (king), or 0 for a joker. The suit is "" where none was given."""

    rank: int
    suit: str = ""

    def __str__(self) -> str:
        return RANKS.get(self.rank, "JK") + self.suit

    @property
    def face(self) -> str:
        return RANKS.get(self.rank, "Joker") + SUITS.get(self.suit, "")

    @property
    def bare(self) -> bool:
        """Whether the card has a suit that was not given."""
        return bool(self.rank) and not self.suit


JOKER = Card(0)
Cards = tuple[Card, ...]


_TEXTS = {card: str(card) for card in (Card(r, s) for r in (0, *RANKS) for s in ("", *SUITS))}


def as_text(cards: Iterable[Card]) -> str:
    return " ".join([_TEXTS[card] for card in cards])


def require_suits(cards: Iterable[Card]) -> None:
    for card in cards:
        if not card.suit and card.bare:
            raise Refusal("suit_missing", Fact("suit_missing", card=card))
