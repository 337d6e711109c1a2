"""The tab: balances, settling up, and payments."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.game.money import as_decimal, read_money, say_money
from companion.rules.refusal import Refusal
from companion.store.models import PaymentRow
from companion.store.regulars import Regulars
from companion.store.tab import balances, payments_of, record_payment, tab_in, undo_payment
from companion.web.access import GROUP, visit, watchable
from companion.web.errors import status_of
from companion.web.saving import agreed_to, request_id

blueprint = Blueprint("tab", __name__, url_prefix=f"{GROUP}/tab")


@blueprint.get("")
@watchable
def show(refusal: Refusal | None = None) -> str:
    group = visit().group
    owed, payments, regulars = balances(group), payments_of(group), Regulars(group)
    return render_template(
        "tab/show.html",
        tabs={unit: tab_in(unit, each, payments, regulars.names) for unit, each in owed.items()},
        payments=payments,
        regulars=regulars,
        as_decimal=as_decimal,
        refusal=refusal,
    )


@blueprint.post("")
def pay() -> ResponseReturnValue:
    group, form = visit().group, request.form
    payer, payee = form.get("payer", 0, type=int), form.get("payee", 0, type=int)
    try:
        unit = {unit.currency or "": unit for unit in balances(group)}.get(form.get("currency", ""))
        if not unit:
            raise Refusal("bad_payment", "The group has no tab in that currency")
        amount = read_money(form.get("amount", ""), unit)
        payment = record_payment(
            group,
            payer,
            payee,
            amount,
            unit,
            request_id(),
            suggested="owed" in form,
            agreed_to=agreed_to(),
        )
    except Refusal as refusal:
        return show(refusal), status_of(refusal)
    return _tell(payment)


@blueprint.post("/<int(max=2000000000):payment>/undo")
def undo(payment: int) -> ResponseReturnValue:
    return _tell(undo_payment(visit().group, payment))


def _tell(payment: PaymentRow) -> ResponseReturnValue:
    names, amount = Regulars(visit().group).names, say_money(payment.amount, payment.unit)
    now = "Undone" if payment.undone else "Recorded"
    flash(f"{now}: {names[payment.payer_id]} paid {names[payment.payee_id]} {amount}.")
    return redirect(url_for("tab.show"), 303)
