"""Cards as people type them."""

import re

from companion.rules.cards import JOKER, RANKS, SUITS, Card, Cards
from companion.rules.fact import Fact
from companion.rules.refusal import Refusal
from companion.rules.typed_text import plain_text

_SIGNS = {"S": "♠♤", "H": "♥♡❤", "C": "♣♧", "D": "♦♢"}
_SUIT_NAMES = {"S": "SPADE", "H": "HEART", "C": "CLUB", "D": "DIAMOND"}
_RANK_NAMES = "ACE TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN JACK QUEEN KING"
_JOKER_NAMES = ("JK", "JOKER", "JÓKER", "COMODIN", "COMODÍN", "*", "🃏")
_SUIT_OF = {
    spelt: suit
    for suit, name in _SUIT_NAMES.items()
    for spelt in (suit, *_SIGNS[suit], name, f"{name}S")
}
# Phones add a variation selector to a suit sign.
_SEPARATORS = dict.fromkeys(map(ord, ",،、"), " ") | {0xFE0E: None, 0xFE0F: None}
_SHORT_CARD = re.compile(f"(?:10|[2-9TJQKA])[{''.join([*SUITS, *_SIGNS.values()])}]?|\\*")


def _spellings() -> dict[str, Card]:
    spellings = dict.fromkeys(_JOKER_NAMES, JOKER)
    for rank, text in [*RANKS.items(), (10, "T"), *enumerate(_RANK_NAMES.split(), 1)]:
        spellings[text] = Card(rank)
        for suit in SUITS:
            # After a name, S would be a plural: "kings" is no king of spades.
            if len(text) <= 2:
                spellings[text + suit] = Card(rank, suit)
            for sign in _SIGNS[suit]:
                spellings[text + sign] = spellings[sign + text] = Card(rank, suit)
    return spellings


_SPELLINGS = _spellings()


def parse_cards(text: str) -> Cards:
    """Read cards such as "10H k♠, 4". Raises a Refusal that quotes a piece that is no card."""
    plain = text if text.isascii() else " ".join(map(plain_text, text.split()))
    pieces = plain.translate(_SEPARATORS).split()
    cards: list[Card] = []
    for piece in _with_suits_joined(pieces):
        card = _SPELLINGS.get(piece.upper())
        cards += [card] if card else _run_together(piece)
    return tuple(cards)


def _with_suits_joined(pieces: list[str]) -> list[str]:
    """Joins K ♠, or king of spades, into KS. Where the text opens with a suit, ♠ K likewise."""
    if not any(piece.upper() in _SUIT_OF for piece in pieces):
        return pieces
    suits_lead = pieces[0].upper() in _SUIT_OF
    joined: list[str] = []
    for piece in reversed(pieces) if suits_lead else pieces:
        suit = _SUIT_OF.get(piece.upper())
        back = 2 if joined and joined[-1].upper() == "OF" else 1
        card = _SPELLINGS.get(joined[-back].upper()) if len(joined) >= back else None
        if suit and card and card.bare:
            joined[-back:] = [str(Card(card.rank, suit))]
        else:
            joined.append(piece)
    return joined[::-1] if suits_lead else joined


def _run_together(piece: str) -> list[Card]:
    spelt = piece.upper()
    parts = _SHORT_CARD.findall(spelt)
    if "".join(parts) != spelt or spelt.startswith("JACK"):
        raise Refusal("bad_card", Fact("not_a_card", typed=piece))
    if "JK" in spelt:
        raise Refusal("bad_card", Fact("joker_or_two_cards", typed=piece))
    if spelt.isdecimal() and len(parts) == 2:
        raise Refusal("bad_card", Fact("points_or_two_cards", typed=piece, cards=parts))
    return [_SPELLINGS[part] for part in parts]
