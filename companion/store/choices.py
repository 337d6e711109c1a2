"""Choosing among the copies of a game that has gone more than one way."""

from collections.abc import Sequence

from sqlalchemy import select

from companion.book.copies import Copy, as_separate_games, chosen, id_if_separate, is_in_question
from companion.book.ids import digest
from companion.rules.fact import Fact
from companion.rules.refusal import Refusal
from companion.store.copies import add_copies, copies_of, write_copies
from companion.store.database import run
from companion.store.games import number_of
from companion.store.groups import Group
from companion.store.models import CopyRow, exactly_now
from companion.store.regulars import Regulars
from companion.store.saves import changing_game

BOTH = "both"


def fingerprint(copy: Copy) -> str:
    return digest(copy.story, copy.seats)


def question_about(copies: Sequence[Copy]) -> str:
    """It changes with the copies, and with any choice among them."""
    return digest(sorted((fingerprint(each), each.set_aside) for each in copies))


def has_other_copies(game_id: int) -> bool:
    return run(select(CopyRow.position).where(CopyRow.game_id == game_id)).first() is not None


def choose_copy(group: Group, number: int, shown: str, choice: str) -> None:
    """`shown` is the question that the page asked, and `choice` the fingerprint of a copy."""
    with changing_game(group, number) as row:
        regulars, now = Regulars(group), exactly_now()
        copies = copies_of(row, regulars)
        choices = list(map(fingerprint, copies))
        # A repeat, or another phone's giving the same answer.
        apart = choice == BOTH and any(number_of(group, id_if_separate(c)) for c in copies)
        if not is_in_question(copies) and (apart or choice == choices[0]):
            return
        if shown != question_about(copies) or choice not in (*choices, BOTH):
            raise Refusal("stale_version", Fact("copies_changed"))
        row.replaced = False
        if choice != BOTH:
            write_copies(group, row, regulars, copies, chosen(copies, choices.index(choice), now))
        elif is_in_question(copies):
            kept, *others = as_separate_games(copies, now)
            write_copies(group, row, regulars, copies, kept)
            for other in others:
                if not number_of(group, other[0].id):
                    add_copies(group, regulars, other)
