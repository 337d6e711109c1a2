"""Payments on the tab, and merging two books' lists of them."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Literal

from companion.book.copies import Person
from companion.book.later_wins import Record
from companion.game.entries import LARGEST_AMOUNT
from companion.rules.fact import Fact
from companion.rules.refusal import Refusal
from companion.rules.units import Unit

MOST_PAYMENTS = 5_000
# Within this time, the same payment again is more likely one payment told twice.
RECENTLY = timedelta(days=2)
# Longer for two copies of a group, as neither could show that the other had recorded it.
_WHILE_APART = timedelta(days=30)
Answer = Literal["same", "separate"]
# All that can change about a payment.
MARKS = ("undone", "repeats", "answer")


@dataclass(frozen=True)
class Paid(Record):
    id: str
    payer: str
    payee: str
    amount: int
    unit: Unit
    at: datetime
    undone: bool = False
    # The payment of which this may be a second record. The answer is whether it is.
    repeats: str | None = None
    answer: Answer | None = None
    has_id: bool = True


def repeats_to_hold(payments: Iterable[Paid]) -> set[str]:
    """Of the records of one payment, the first that is not undone counts. These are the others."""
    by_id = {each.id: each for each in payments}
    counted, held = set[str](), set[str]()
    for each in sorted(by_id.values(), key=lambda each: (bool(each.repeats), each.at, each.id)):
        first, seen = each, {each.id}
        while first.answer != "separate" and (earlier := by_id.get(first.repeats or "")):
            if earlier.id in seen:
                break
            first = earlier
            seen.add(first.id)
        if not each.undone:
            if first.id in counted:
                held.add(each.id)
            counted.add(first.id)
    return held


def check_payment(payer: object, payee: object, amount: int, so_far: int) -> None:
    if payer == payee:
        raise Refusal("bad_payment", Fact("pays_self"))
    if not 0 < amount <= LARGEST_AMOUNT:
        raise Refusal("bad_payment", Fact("payment_out_of_range", amount=amount))
    if so_far >= MOST_PAYMENTS:
        raise Refusal("group_full", Fact("too_many_payments", most=MOST_PAYMENTS))


def merged(ours: Sequence[Paid], theirs: Sequence[Paid], person: Person) -> list[Paid]:
    theirs = _recognised(theirs, ours, person)
    both = {each.id: each for each in ours}
    for each in theirs:
        both[each.id] = both.get(each.id, replace(each, has_id=True)).with_later(each, *MARKS)
    if len(both) > MOST_PAYMENTS:
        raise Refusal("group_full", Fact("too_many_payments", most=MOST_PAYMENTS))
    sides = [{each.id for each in side} for side in (ours, theirs)]
    apart = [both[id_] for id_ in sides[0] ^ sides[1]]
    window = _WHILE_APART if all(each.has_id for each in theirs) else RECENTLY
    for first, second in _twins(apart, sides[0], person, window):
        both[second.id] = replace(second, repeats=first.id)
    return list(both.values())


def _terms(paid: Paid, person: Person) -> Hashable:
    return person(paid.payer), person(paid.payee), paid.amount, paid.unit.currency


def _recognised(theirs: Sequence[Paid], ours: Sequence[Paid], person: Person) -> list[Paid]:
    """One that came without an id is known by its terms and its time."""
    claimed, known = ({each.id for each in side} for side in (theirs, ours))
    free: dict[Hashable, list[str]] = defaultdict(list)
    for each in reversed(ours):
        if each.id not in claimed:
            free[_terms(each, person), each.at].append(each.id)
    return [
        replace(each, id=alike.pop())
        if not (each.has_id or each.id in known) and (alike := free[_terms(each, person), each.at])
        else each
        for each in theirs
    ]


def _twins(
    apart: Iterable[Paid], ours: set[str], person: Person, window: timedelta
) -> Iterable[tuple[Paid, Paid]]:
    """Pairs of one from each book that may be one payment, the earlier first."""
    waiting: dict[Hashable, list[Paid]] = defaultdict(list)
    for each in sorted(apart, key=lambda each: (each.at, each.id)):
        if each.undone or each.repeats:
            continue
        terms = _terms(each, person)
        others = waiting[terms, each.id not in ours]
        if others and each.at - others[-1].at <= window:
            yield others.pop(), each
        else:
            waiting[terms, each.id in ours].append(each)
