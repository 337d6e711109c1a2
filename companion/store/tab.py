"""The group's running balances: finished games on the tab, and payments made since."""

from collections import Counter, defaultdict

from sqlalchemy import func, select, union_all, update

from companion.game.entries import LARGEST_AMOUNT
from companion.rules.refusal import Refusal
from companion.store.database import db
from companion.store.games import request_key
from companion.store.groups import Group, changing
from companion.store.models import GameRow, PaymentRow, PlayerRow, ResultRow, now
from companion.store.regulars import Regulars

MOST_PAYMENTS = 5_000


def balances(group: Group) -> dict[str | None, dict[str, int]]:
    """For each currency, what each player is owed (or owes, below zero), highest first."""
    standing = (PaymentRow.group_id == group.id, ~PaymentRow.undone)
    # One statement, so that the sums are of one moment and come to zero.
    moves = union_all(
        select(GameRow.currency, ResultRow.player_id, ResultRow.net)
        .join(ResultRow)
        .where(GameRow.group_id == group.id, GameRow.finished, GameRow.tab),
        select(PaymentRow.currency, PaymentRow.payer_id, PaymentRow.amount).where(*standing),
        select(PaymentRow.currency, PaymentRow.payee_id, -PaymentRow.amount).where(*standing),
    ).subquery()
    query = (
        select(moves.c.currency, PlayerRow.name, func.sum(moves.c.net))
        .join(PlayerRow, PlayerRow.id == moves.c.player_id)
        .group_by(moves.c.currency, PlayerRow.id)
        .order_by(func.coalesce(moves.c.currency, ""), PlayerRow.id)
    )
    found: dict[str | None, Counter[str]] = defaultdict(Counter)
    for currency, name, amount in db.session.execute(query):
        found[currency][name] = int(amount)
    return {currency: dict(owed.most_common()) for currency, owed in found.items()}


def payments_of(group: Group) -> list[PaymentRow]:
    query = select(PaymentRow).where(PaymentRow.group_id == group.id).order_by(PaymentRow.id)
    return list(db.session.scalars(query))


def check_payment(payer: int, payee: int, amount: int, so_far: int) -> None:
    if payer == payee:
        raise Refusal("bad_payment", "A payment goes from one player to another")
    if not 0 < amount <= LARGEST_AMOUNT:
        raise Refusal("bad_payment", f"That payment is too {'large' if amount else 'small'}")
    if so_far >= MOST_PAYMENTS:
        raise Refusal("group_full", f"A group records at most {MOST_PAYMENTS:,} payments")


def record_payment(
    group: Group,
    payer: int,
    payee: int,
    amount: int,
    currency: str | None,
    request_id: str,
    *,
    owed: bool,
) -> None:
    """With `owed`, only if the debt still stands: payer and payee may both say that it is paid."""
    key = request_key(request_id)
    with changing(group):
        earlier = select(PaymentRow.request_id).where(PaymentRow.group_id == group.id)
        keys = db.session.scalars(earlier).all()
        if key in keys:
            return
        regulars = Regulars(group)
        debtor, creditor = regulars.name_of(payer), regulars.name_of(payee)
        if owed:
            standing = balances(group).get(currency, {})
            if min(-standing.get(debtor, 0), standing.get(creditor, 0)) < amount:
                raise Refusal("stale_version", "That has been paid already, or the tab has changed")
        check_payment(payer, payee, amount, len(keys))
        db.session.add(
            PaymentRow(
                group_id=group.id,
                request_id=key,
                payer_id=payer,
                payee_id=payee,
                amount=amount,
                currency=currency,
                at=now(),
            )
        )


def undo_payment(group: Group, payment_id: int) -> None:
    ours = update(PaymentRow).where(PaymentRow.group_id == group.id, PaymentRow.id == payment_id)
    with changing(group):
        if not db.session.scalar(ours.values(undone=True).returning(PaymentRow.id)):
            raise Refusal("not_found", "This group has no such payment")
