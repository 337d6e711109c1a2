"""The tab: balances, settling up, and payments."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.game.money import as_decimal, read_money
from companion.game.settle import settle
from companion.rules.refusal import Refusal
from companion.store.regulars import Regulars
from companion.store.tab import balances, payments_of, record_payment, undo_payment
from companion.web.access import GROUP, visit, watchable
from companion.web.errors import status_of
from companion.web.saving import request_id

blueprint = Blueprint("tab", __name__, url_prefix=f"{GROUP}/tab")


@blueprint.get("")
@watchable
def show(refusal: Refusal | None = None) -> str:
    group = visit().group
    owed = balances(group)
    payments = payments_of(group)
    return render_template(
        "tab/show.html",
        balances=owed,
        settling={currency: settle(each) for currency, each in owed.items()},
        payments=payments,
        regulars=Regulars(group),
        as_decimal=as_decimal,
        refusal=refusal,
    )


@blueprint.post("")
def pay() -> ResponseReturnValue:
    group, form = visit().group, request.form
    currency = form.get("currency") or None
    payer, payee = form.get("payer", 0, type=int), form.get("payee", 0, type=int)
    try:
        if currency not in balances(group):
            raise Refusal("bad_payment", "The group has no tab in that currency")
        amount = read_money(form.get("amount", ""), currency)
        record_payment(group, payer, payee, amount, currency, request_id(), owed="owed" in form)
    except Refusal as refusal:
        return show(refusal), status_of(refusal)
    flash("The payment is recorded.")
    return redirect(url_for("tab.show"), 303)


@blueprint.post("/<int(max=2000000000):payment>/undo")
def undo(payment: int) -> ResponseReturnValue:
    undo_payment(visit().group, payment)
    flash("The payment is undone.")
    return redirect(url_for("tab.show"), 303)
