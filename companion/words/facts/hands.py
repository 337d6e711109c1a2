"""Hands: how they are typed, how they count, and whether they may go down."""

from collections.abc import Mapping, Sequence

from companion.rules.arrangement import Arrangement
from companion.rules.cards import Card, Cards, SpanishCard
from companion.rules.melds import Meld
from companion.words import cards as naming
from companion.words.cards import (
    face,
    faces,
    rank_name,
    rank_words,
    sum_of,
)
from companion.words.games import game_words
from companion.words.language import _, fill, ngettext, pgettext
from companion.words.phrases import (
    capital,
    listed,
    number,
    quoted,
)


def not_a_card(typed: str, kind: type[Card]) -> str:
    if kind is SpanishCard:
        return _(
            "{typed} is not a Spanish card: write 1 to 12, then O, C, E or B for the suit, "
            "as in 1O or 12E, with a space between cards",
            typed=quoted(typed),
        )
    return _(
        "{typed} is not a card: write the rank, then the suit, as in 10H or KS, "
        "with a space between cards",
        typed=quoted(typed),
    )


def joker_or_two_cards(typed: str) -> str:
    return _(
        "{typed} is ambiguous, as JK could be a joker, or a jack and a king: "
        "put a space between cards",
        typed=quoted(typed),
    )


def points_or_two_cards(typed: str, cards: Sequence[str]) -> str:
    return _(
        "{typed} is ambiguous, as it could be {points} points, or the cards {cards}: "
        "put a space between cards",
        typed=quoted(typed),
        points=typed,
        cards=" ".join(cards),
    )


def cards_are_text() -> str:
    return _('Cards are written as text, such as "10H KS"')


def hand_in_one_way(game: str | None) -> str:
    return game_words(game).ways


def suit_missing(card: Card) -> str:
    return _("The {card} needs its suit: only a leftover may go without", card=face(card))


def far_too_many_cards() -> str:
    return _("That is far more cards than a hand holds")


def over_thirteen_cards(count: int) -> str:
    return _("A hand has at most thirteen cards, not {number}", number=count)


def wrong_hand_size(cards: int, size: int) -> str:
    return ngettext(
        "That is {count} card, and a hand has {size}",
        "That is {count} cards, and a hand has {size}",
        cards,
        count=number(cards),
        size=number(size),
    )


def points_out_of_range(points: int, most: int, declarer: bool) -> str:
    if declarer:
        return _("A legal spare counts from 0 to {most}, not {points}", most=most, points=points)
    return _("A hand counts from 0 to {most}, not {points}", most=most, points=points)


def no_jokers() -> str:
    return _("This game is played without jokers")


def one_too_many(card: Card, held: int, players: Mapping[str, int]) -> str:
    """A hand that is being checked on its own has no name."""
    (first, count), *others = players.items()
    holders = [
        _("{player} has {number}", player=first or _("this hand"), number=number(count)),
        *(_("{player} {number}", player=name, number=number(n)) for name, n in others),
    ]
    name = face(card) if card.suit else rank_words(card).name
    return _(
        "That is {a_third} {card}: {holders}",
        a_third=_a_further(held + 1),
        card=name,
        holders=listed(holders),
    )


def _a_further(copy: int) -> str:
    return {
        2: pgettext("copy of a card", "a second"),
        3: pgettext("copy of a card", "a third"),
        4: pgettext("copy of a card", "a fourth"),
        5: pgettext("copy of a card", "a fifth"),
        6: pgettext("copy of a card", "a sixth"),
        7: pgettext("copy of a card", "a seventh"),
        8: pgettext("copy of a card", "an eighth"),
        9: pgettext("copy of a card", "a ninth"),
    }.get(copy) or pgettext("copy of a card", "a {copy}th", copy=copy)


def spare_is_one_card() -> str:
    return _("The spare is one card")


def spare_too_high(card: Card, highest: int) -> str:
    if not highest:
        return _("The {card} is left over, and this game allows no spare", card=face(card))
    return _(
        "The spare {card} is too high: {rank} or lower", card=face(card), rank=rank_name(highest)
    )


def too_many_left(left: Cards, spare_allowed: bool, game: str) -> str:
    needed = (
        _("all but one must be in melds") if spare_allowed else _("every card must be in melds")
    )
    return ngettext(
        "That leaves {count} card ({cards}): {takes}",
        "That leaves {count} cards ({cards}): {takes}",
        len(left),
        count=number(len(left)),
        cards=faces(left),
        takes=fill(game_words(game).takes, {"needed": needed}),
    )


def may_not_go_down(why: str, game: str) -> str:
    return fill(game_words(game).may_not_go_down, {"why": why})


def may_go_down(how: Arrangement) -> str:
    if how.left:
        return _(
            "It may go down, with the spare {card}, which counts {points}.",
            card=faces(how.left),
            points=how.points,
        )
    return _("It may go down, with a Rummy.") if how.rummy else _("It may go down, with no spare.")


def rummy_wins() -> str:
    return _("Rummy! It wins the game")


def rummy_resets() -> str:
    return _("Rummy! It clears the total")


def entered_as(points: int) -> str:
    return _("Entered as {points}", points=points)


def spare_counts(points: int) -> str:
    return _("The spare counts {points}", points=points)


def spare_never_counts() -> str:
    return _("The spare never counts")


def spare_laid_on() -> str:
    return _("The spare was laid on, so it does not count")


def clean_bonus(points: int) -> str:
    return _("No spare: a bonus of {points}", points=points)


def no_spare() -> str:
    return _("No spare")


def nothing_to_count() -> str:
    return _("Nothing left to count")


def leftover_sum(terms: Sequence[int]) -> str:
    return sum_of(terms)


def points_for_a_free_spare() -> str:
    return _("The spare never counts in this game. Should this be 0?")


def meld_left_over(meld: Meld) -> str:
    return _(
        "{cards} is {meld}. Was it left over, or melded?",
        cards=faces(meld.cards),
        meld=naming.meld_name(meld),
    )


def set_left_over(like: Card) -> str:
    return _(
        "That holds a set of {ranks}. Was it left over, or melded?", ranks=rank_words(like).plural
    )


def no_suits_to_lay_off() -> str:
    return _("A card with no suit cannot be laid on a meld. Could any of these be?")


def too_few_melded(left: int) -> str:
    return capital(
        ngettext(
            "{count} card left means a meld of fewer than three. Is a card missing?",
            "{count} cards left means a meld of fewer than three. Is a card missing?",
            left,
            count=number(left),
        )
    )
