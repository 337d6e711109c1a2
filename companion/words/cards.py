"""The names of cards, melds and hands."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from companion.rules.cards import Card, SpanishCard
from companion.rules.hand import Hand
from companion.rules.melds import Meld
from companion.rules.showdown import Score
from companion.words.games import game_words
from companion.words.language import _, cached_by_language, isolated, ngettext, pgettext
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


class RankWords(NamedTuple):
    name: str
    any_one: str
    plural: str


@cached_by_language
def rank_words(card: Card) -> RankWords:
    """What a card's rank is called in its own pack."""
    usual = RankWords(rank_name(card.rank), a_rank(card.rank), rank_plural(card.rank))
    if not isinstance(card, SpanishCard):
        return usual
    return {
        1: RankWords(
            pgettext("rank", "one"),
            pgettext("any card of a rank", "a one"),
            pgettext("cards of a rank", "ones"),
        ),
        10: RankWords(
            pgettext("rank", "sota"),
            pgettext("any card of a rank", "a sota"),
            pgettext("cards of a rank", "sotas"),
        ),
        11: RankWords(
            pgettext("rank", "caballo"),
            pgettext("any card of a rank", "a caballo"),
            pgettext("cards of a rank", "caballos"),
        ),
        12: RankWords(
            pgettext("rank", "rey"),
            pgettext("any card of a rank", "a rey"),
            pgettext("cards of a rank", "reyes"),
        ),
    }.get(card.rank, usual)


def spanish_suit(suit: str) -> str:
    return {"O": _("oros"), "C": _("copas"), "E": _("espadas"), "B": _("bastos")}[suit]


@cached_by_language
def card_name(card: Card) -> str:
    """For a screen reader."""
    return in_suit(rank_words(card).name, card)


def in_suit(rank: str, card: Card) -> str:
    if isinstance(card, SpanishCard) and card.suit:
        return _("{rank} of {suit}", rank=rank, suit=spanish_suit(card.suit))
    return {
        "S": _("{rank} of spades", rank=rank),
        "H": _("{rank} of hearts", rank=rank),
        "C": _("{rank} of clubs", rank=rank),
        "D": _("{rank} of diamonds", rank=rank),
    }.get(card.suit, rank)


def face(card: Card) -> str:
    """One card in a sentence. Spanish suits have no signs, so those cards go by name."""
    if isinstance(card, SpanishCard):
        return card_name(card)
    return card.face if card.rank else _("Joker")


def faces(cards: Iterable[Card]) -> str:
    cards = list(cards)
    by_name = any(isinstance(card, SpanishCard) for card in cards)
    return listed(map(face, cards)) if by_name else " ".join(map(face, cards))


def sum_of(terms: Sequence[int]) -> str:
    if len(terms) == 1:
        return _("Counts {points}", points=terms[0])
    return isolated(f"{' + '.join(map(str, terms))} = {sum(terms)}")


def meld_name(meld: Meld) -> str:
    if meld.kind == "sequence":
        return _("a sequence")
    return _("a set of {ranks}", ranks=rank_words(meld.stands_for[0] or meld.cards[0]).plural)


def meld_verdict(meld: Meld) -> str:
    stand_ins = [
        _("the {wild} stands for the {card}", wild=face(wild), card=face(other))
        if other.suit
        else _("the {wild} stands for {a_rank}", wild=face(wild), a_rank=rank_words(other).any_one)
        for wild, other in zip(meld.cards, meld.stands_for, strict=True)
        if other
    ]
    name = capital(meld_name(meld))
    return _("{meld}: {stand_ins}", meld=name, stand_ins=listed(stand_ins)) if stand_ins else name


def offer(better: Score, game: str | None = None) -> str:
    """Of a better arrangement than the one that a player declared."""
    if better.rummy:
        return game_words(game).are_a_rummy
    if melds := listed(faces(meld.cards) for meld in better.arrangement.melds):
        return _(
            "These cards could count {points}, with {melds}", points=better.points, melds=melds
        )
    return _("These cards could count {points}", points=better.points)


def way_of_leaving(hand: Hand) -> str | None:
    if hand.drop:
        return {"first": _("first drop"), "middle": _("middle drop")}[hand.drop]
    return _("wrong show") if hand.wrong_show else None


def hand_as_entered(hand: Hand, game: str | None = None) -> str:
    if hand.points is not None:
        return ngettext("{count} point", "{count} points", hand.points)
    if hand.rummy:
        return game_words(game).rummy_name(lesser=bool(hand.with_wild))
    if left_by := way_of_leaving(hand):
        return left_by
    if hand.cards is not None:
        return _("whole hand {cards}", cards=faces(hand.cards))
    left = _("{cards} left", cards=faces(hand.left)) if hand.left else _("nothing left")
    if hand.melds is None:
        return left
    return _("{melds}; {left}", melds=in_a_row(map(faces, hand.melds)), left=left)
