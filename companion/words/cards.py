"""The names of cards, melds and hands."""

from collections.abc import Iterable

from companion.rules.cards import Card
from companion.rules.hand import Hand
from companion.rules.melds import Meld
from companion.rules.showdown import Score
from companion.words.language import _, cached_by_language, ngettext, pgettext
from companion.words.phrases import capital, in_a_row, listed


@cached_by_language
def rank_name(rank: int) -> str:
    return [
        pgettext("rank", "joker"),
        pgettext("rank", "ace"),
        pgettext("rank", "two"),
        pgettext("rank", "three"),
        pgettext("rank", "four"),
        pgettext("rank", "five"),
        pgettext("rank", "six"),
        pgettext("rank", "seven"),
        pgettext("rank", "eight"),
        pgettext("rank", "nine"),
        pgettext("rank", "ten"),
        pgettext("rank", "jack"),
        pgettext("rank", "queen"),
        pgettext("rank", "king"),
    ][rank]


@cached_by_language
def a_rank(rank: int) -> str:
    return [
        pgettext("any card of a rank", "a joker"),
        pgettext("any card of a rank", "an ace"),
        pgettext("any card of a rank", "a two"),
        pgettext("any card of a rank", "a three"),
        pgettext("any card of a rank", "a four"),
        pgettext("any card of a rank", "a five"),
        pgettext("any card of a rank", "a six"),
        pgettext("any card of a rank", "a seven"),
        pgettext("any card of a rank", "an eight"),
        pgettext("any card of a rank", "a nine"),
        pgettext("any card of a rank", "a ten"),
        pgettext("any card of a rank", "a jack"),
        pgettext("any card of a rank", "a queen"),
        pgettext("any card of a rank", "a king"),
    ][rank]


@cached_by_language
def rank_plural(rank: int) -> str:
    return [
        pgettext("cards of a rank", "jokers"),
        pgettext("cards of a rank", "aces"),
        pgettext("cards of a rank", "twos"),
        pgettext("cards of a rank", "threes"),
        pgettext("cards of a rank", "fours"),
        pgettext("cards of a rank", "fives"),
        pgettext("cards of a rank", "sixes"),
        pgettext("cards of a rank", "sevens"),
        pgettext("cards of a rank", "eights"),
        pgettext("cards of a rank", "nines"),
        pgettext("cards of a rank", "tens"),
        pgettext("cards of a rank", "jacks"),
        pgettext("cards of a rank", "queens"),
        pgettext("cards of a rank", "kings"),
    ][rank]


@cached_by_language
def card_name(card: Card) -> str:
    """For a screen reader."""
    rank = rank_name(card.rank)
    return {
        "S": _("{rank} of spades", rank=rank),
        "H": _("{rank} of hearts", rank=rank),
        "C": _("{rank} of clubs", rank=rank),
        "D": _("{rank} of diamonds", rank=rank),
    }.get(card.suit, rank)


def face(card: Card) -> str:
    return card.face if card.rank else _("Joker")


def faces(cards: Iterable[Card]) -> str:
    return " ".join(map(face, cards))


def meld_name(meld: Meld) -> str:
    if meld.kind == "sequence":
        return _("a sequence")
    return _("a set of {ranks}", ranks=rank_plural((meld.stands_for[0] or meld.cards[0]).rank))


def meld_verdict(meld: Meld) -> str:
    stand_ins = [
        _("the {wild} stands for the {card}", wild=face(wild), card=face(other))
        if other.suit
        else _("the {wild} stands for {a_rank}", wild=face(wild), a_rank=a_rank(other.rank))
        for wild, other in zip(meld.cards, meld.stands_for, strict=True)
        if other
    ]
    name = capital(meld_name(meld))
    return _("{meld}: {stand_ins}", meld=name, stand_ins=listed(stand_ins)) if stand_ins else name


def offer(better: Score) -> str:
    """Of a better arrangement than the one that a player declared."""
    if better.rummy:
        return _("These cards are a Rummy")
    if melds := listed(faces(meld.cards) for meld in better.arrangement.melds):
        return _(
            "These cards could count {points}, with {melds}", points=better.points, melds=melds
        )
    return _("These cards could count {points}", points=better.points)


def hand_as_entered(hand: Hand) -> str:
    if hand.points is not None:
        return ngettext("{count} point", "{count} points", hand.points)
    if hand.rummy:
        return _("Rummy")
    if hand.cards is not None:
        return _("whole hand {cards}", cards=faces(hand.cards))
    left = _("{cards} left", cards=faces(hand.left)) if hand.left else _("nothing left")
    if hand.melds is None:
        return left
    return _("{melds}; {left}", melds=in_a_row(map(faces, hand.melds)), left=left)
