"""The group's running balances: finished games on the tab, and payments made since."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import NamedTuple

from sqlalchemy import func, select, union_all

from companion.game.entries import LARGEST_AMOUNT
from companion.game.settle import Payment, settle, still_to_pay
from companion.rules.fact import Fact
from companion.rules.refusal import Refusal, ask_first
from companion.rules.units import Unit, finest
from companion.store.database import db
from companion.store.groups import Group, changing, request_key
from companion.store.models import GameRow, PaymentRow, PlayerRow, ResultRow, now
from companion.store.regulars import Regulars

MOST_PAYMENTS = 5_000
# Within this time, the same payment again is more likely one payment told twice.
_RECENTLY = timedelta(days=2)


class Tab(NamedTuple):
    balances: dict[str, int]
    # The payments that would settle it, and whether an earlier payment has fixed them.
    plan: list[Payment]
    under_way: bool


def balances(group: Group) -> dict[Unit, dict[str, int]]:
    """For each currency, what each player is owed (or owes, below zero), highest first."""
    paid = select(PaymentRow.currency, PaymentRow.decimals).where(
        PaymentRow.group_id == group.id, ~PaymentRow.undone
    )
    # One statement, so that the sums are of one moment and come to zero.
    moves = union_all(
        select(GameRow.currency, GameRow.decimals, ResultRow.player_id, ResultRow.net)
        .join(ResultRow)
        .where(GameRow.group_id == group.id, GameRow.finished, GameRow.tab),
        paid.add_columns(PaymentRow.payer_id, PaymentRow.amount),
        paid.add_columns(PaymentRow.payee_id, -PaymentRow.amount),
    ).subquery()
    query = (
        select(moves.c.currency, moves.c.decimals, PlayerRow.name, func.sum(moves.c.net))
        .join(PlayerRow, PlayerRow.id == moves.c.player_id)
        .group_by(moves.c.currency, moves.c.decimals, PlayerRow.id)
        .order_by(func.coalesce(moves.c.currency, ""), PlayerRow.id)
    )
    sums = [
        (Unit(currency, decimals), name, int(amount))
        for currency, decimals, name, amount in db.session.execute(query)
    ]
    units = finest(unit for unit, _, _ in sums)
    found: dict[Unit, Counter[str]] = defaultdict(Counter)
    for own, name, amount in sums:
        unit = units[own.currency]
        found[unit][name] += amount * unit.per(own)
    return {unit: dict(owed.most_common()) for unit, owed in found.items()}


def payments_of(group: Group) -> list[PaymentRow]:
    query = select(PaymentRow).where(PaymentRow.group_id == group.id).order_by(PaymentRow.id)
    return list(db.session.scalars(query))


def tab_in(
    unit: Unit, owed: dict[str, int], payments: Sequence[PaymentRow], names: Mapping[int, str]
) -> Tab:
    """The plan that people began to pay holds for as long as it still settles the balances."""
    since: list[Payment] = []
    for row in reversed([row for row in payments if row.unit == unit]):
        if not row.undone:
            since.append(Payment(names[row.payer_id], names[row.payee_id], row.amount))
        if row.plan:
            plan = [Payment(names[payer], names[payee], sum_) for payer, payee, sum_ in row.plan]
            if (left := still_to_pay(plan, since, owed)) is not None:
                return Tab(owed, left, under_way=True)
            break
    return Tab(owed, settle(owed), under_way=False)


def check_payment(payer: int, payee: int, amount: int, so_far: int) -> None:
    if payer == payee:
        raise Refusal("bad_payment", Fact("pays_self"))
    if not 0 < amount <= LARGEST_AMOUNT:
        raise Refusal("bad_payment", Fact("payment_out_of_range", amount=amount))
    if so_far >= MOST_PAYMENTS:
        raise Refusal("group_full", Fact("too_many_payments", most=MOST_PAYMENTS))


def record_payment(
    group: Group,
    payer: int,
    payee: int,
    amount: int,
    unit: Unit,
    request_id: str,
    *,
    suggested: bool,
    agreed_to: str | None = None,
) -> PaymentRow:
    """A `suggested` one must still be due, as payer and payee may both say that it is paid."""
    key = request_key(request_id)
    with changing(group):
        earlier, regulars = payments_of(group), Regulars(group)
        if made := next((row for row in earlier if row.request_id == key), None):
            return made
        payment = Payment(regulars.name_of(payer), regulars.name_of(payee), amount)
        check_payment(payer, payee, amount, len(earlier))
        tab = tab_in(unit, balances(group).get(unit, {}), earlier, regulars.names)
        row = PaymentRow(
            group_id=group.id,
            request_id=key,
            payer_id=payer,
            payee_id=payee,
            amount=amount,
            currency=unit.currency,
            decimals=unit.decimals,
            at=now(),
        )
        if not suggested:
            again = any(_is_told_again(row, old) for old in earlier)
            ask_first(_doubt(payment, unit, tab, again=again), agreed_to)
        elif payment not in tab.plan:
            raise Refusal("stale_version", Fact("paid_already"))
        if not tab.under_way:
            row.plan = [[*map(regulars.enrol, due[:2]), due.amount] for due in tab.plan]
        db.session.add(row)
    return row


def _is_told_again(new: PaymentRow, old: PaymentRow) -> bool:
    same = [(row.payer_id, row.payee_id, row.amount, row.unit) for row in (new, old)]
    return same[0] == same[1] and not old.undone and new.at - old.at < _RECENTLY


def _doubt(payment: Payment, unit: Unit, tab: Tab, *, again: bool) -> Fact | None:
    payer, payee, amount = payment
    owes, is_owed = -tab.balances.get(payer, 0), tab.balances.get(payee, 0)
    too_much = None
    if amount > owes:
        too_much = Fact("owes_only", player=payer, amount=owes, unit=unit)
    elif amount > is_owed:
        too_much = Fact("is_owed_only", player=payee, amount=is_owed, unit=unit)
    if not (again or too_much):
        return None
    return Fact("really_paid", payment=payment, unit=unit, again=again, too_much=too_much)


def undo_payment(group: Group, payment_id: int) -> PaymentRow:
    with changing(group):
        row = db.session.get(PaymentRow, payment_id)
        if not row or row.group_id != group.id:
            raise Refusal("not_found", Fact("no_such_payment"))
        row.undone = True
    return row
