"""Whether cards are a meld, and why not. Without `cards`, they are shown beside the sentence."""

from companion.rules.cards import Card, Cards, SpanishCard
from companion.rules.melds import Meld
from companion.words import cards as naming
from companion.words.cards import face, faces, meld_verdict, rank_words, spanish_suit
from companion.words.language import _, ngettext, pgettext
from companion.words.phrases import number


def is_a_meld(meld: Meld) -> str:
    return meld_verdict(meld)


def meld_name(meld: Meld) -> str:
    return naming.meld_name(meld)


def _subject(cards: Cards | None) -> str:
    if cards is None:
        return pgettext("the cards shown", "That")
    return faces(cards) or _("An empty group")


def not_a_meld(why: str, cards: Cards | None = None) -> str:
    return _("{cards} is not a meld: {why}", cards=_subject(cards), why=why)


def not_a_set(why: str, cards: Cards | None = None) -> str:
    return _("{cards} is not a set: {why}", cards=_subject(cards), why=why)


def not_a_sequence(why: str, cards: Cards | None = None) -> str:
    return _("{cards} is not a sequence: {why}", cards=_subject(cards), why=why)


def too_many_wilds(most: int, cards: Cards | None = None) -> str:
    return ngettext(
        "{cards} has too many wilds: a meld may hold {count}",
        "{cards} has too many wilds: a meld may hold {count}",
        most,
        cards=_subject(cards),
        count=number(most),
    )


def meld_too_short() -> str:
    return _("it takes three cards or more")


def meld_too_long() -> str:
    return _("it is too long")


def nothing_in_common() -> str:
    return _("the cards share neither a rank nor a suit")


def wrong_rank(card: Card, rank: int) -> str:
    return _(
        "the {card} is not {a_rank}",
        card=face(card),
        a_rank=rank_words(card._replace(rank=rank)).any_one,
    )


def set_too_long() -> str:
    return _("a set has at most four cards in this game")


def suit_repeated(card: Card) -> str:
    return _(
        "the {card} is there twice, and a set may not repeat a suit in this game", card=face(card)
    )


def wrong_suit(card: Card, suit: str) -> str:
    if isinstance(card, SpanishCard):
        return _("the {card} is not in {suit}", card=face(card), suit=spanish_suit(suit))
    return {
        "S": _("the {card} is not a spade", card=face(card)),
        "H": _("the {card} is not a heart", card=face(card)),
        "C": _("the {card} is not a club", card=face(card)),
        "D": _("the {card} is not a diamond", card=face(card)),
    }[suit]


def card_repeated(card: Card) -> str:
    return _("the {card} is there twice", card=face(card))


def sequence_too_long() -> str:
    return _("a sequence has at most thirteen cards")


def ace_is_low(kind: type[Card]) -> str:
    return _("the 1 is only low") if kind is SpanishCard else _("an ace is only low in this game")


def turns_the_corner(kind: type[Card]) -> str:
    if kind is SpanishCard:
        return ace_is_low(kind)
    return _("it would turn the corner, and an ace cannot be both high and low")


def cards_missing(missing: int, wilds: int) -> str:
    gap = ngettext(
        "{count} card is missing", "{count} cards are missing", missing, count=number(missing)
    )
    if not wilds:
        return gap
    return ngettext(
        "{gap}, with only {count} wild to fill in",
        "{gap}, with only {count} wilds to fill in",
        wilds,
        gap=gap,
        count=number(wilds),
    )
