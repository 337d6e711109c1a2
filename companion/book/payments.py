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
    # The payment of which this may be a second record. It then counts only if answered `separate`.
    repeats: str | None = None
    answer: Answer | None = None
    # It came without an id, and this one was worked out.
    unnamed: bool = False

    @property
    def is_in_question(self) -> bool:
        return bool(self.repeats) and not (self.answer or self.undone)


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
        both[each.id] = both.get(each.id, replace(each, unnamed=False)).with_later(each, *MARKS)
    if len(both) > MOST_PAYMENTS:
        raise Refusal("group_full", Fact("too_many_payments", most=MOST_PAYMENTS))
    sides = [{each.id for each in side} for side in (ours, theirs)]
    apart = [both[id_] for id_ in sides[0] ^ sides[1]]
    window = RECENTLY if any(each.unnamed for each in theirs) else _WHILE_APART
    for first, second in _twins(apart, sides[0], person, window):
        both[second.id] = replace(second, repeats=first.id)
    return list(both.values())


def _recognised(theirs: Sequence[Paid], ours: Sequence[Paid], person: Person) -> list[Paid]:
    """One that came without an id is known by its time and amount, and by either party."""
    claimed = {each.id for each in theirs}
    known = {each.id for each in ours}
    free: dict[Hashable, list[Paid]] = defaultdict(list)
    for each in ours:
        if each.id not in claimed:
            free[each.at, each.amount, each.unit.currency].append(each)
    found = list(theirs)
    for parties_needed in (2, 1):
        for place, each in enumerate(found):
            alike = free[each.at, each.amount, each.unit.currency]
            if not each.unnamed or each.id in known:
                continue
            for other in alike[:50]:
                agree = [person(other.payer) == person(each.payer)]
                agree += [person(other.payee) == person(each.payee)]
                # With only a date, two people's payments of one amount are alike.
                if sum(agree) >= (parties_needed if each.at.second or each.at.minute else 2):
                    found[place] = replace(each, id=other.id)
                    alike.remove(other)
                    break
    return found


def _twins(
    apart: Iterable[Paid], ours: set[str], person: Person, window: timedelta
) -> Iterable[tuple[Paid, Paid]]:
    """Pairs of one from each book that may be one payment, the earlier first."""
    waiting: dict[Hashable, list[Paid]] = defaultdict(list)
    for each in sorted(apart, key=lambda each: (each.at, each.id)):
        if each.undone or each.repeats:
            continue
        terms = person(each.payer), person(each.payee), each.amount, each.unit
        others = waiting[terms, each.id not in ours]
        if others and each.at - others[-1].at <= window:
            yield others.pop(), each
        else:
            waiting[terms, each.id in ours].append(each)
