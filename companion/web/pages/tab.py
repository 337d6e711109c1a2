"""The tab: balances, settling up, and payments."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.book.payments import Answer
from companion.game.money import read_money
from companion.rules.refusal import Refusal
from companion.store.models import PaymentRow
from companion.store.regulars import Regulars
from companion.store.tab import (
    answer_about,
    balances,
    payments_in_question,
    payments_of,
    record_payment,
    tab_in,
    undo_payment,
)
from companion.web.access import GROUP, visit, watchable
from companion.web.errors import status_of
from companion.web.saving import agreed_to, request_id
from companion.words.amounts import say_money
from companion.words.language import _

blueprint = Blueprint("tab", __name__, url_prefix=f"{GROUP}/tab")


@blueprint.get("")
@watchable
def show(refusal: Refusal | None = None) -> str:
    group = visit().group
    owed, payments, regulars = balances(group), payments_of(group), Regulars(group)
    return render_template(
        "tab/show.html",
        tabs={unit: tab_in(unit, each, payments, regulars.names) for unit, each in owed.items()},
        payments=sorted(payments, key=lambda each: each.at),
        in_question=payments_in_question(group),
        regulars=regulars,
        refusal=refusal,
    )


@blueprint.post("")
def pay() -> ResponseReturnValue:
    group, form = visit().group, request.form
    payer, payee = form.get("payer", 0, type=int), form.get("payee", 0, type=int)
    try:
        unit = {unit.currency or "": unit for unit in balances(group)}.get(form.get("currency", ""))
        if not unit:
            raise Refusal("bad_payment", _("The group has no tab in that currency"))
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
    return _report(payment)


@blueprint.post("/<int(max=2000000000):payment>/undo")
def undo(payment: int) -> ResponseReturnValue:
    return _report(undo_payment(visit().group, payment))


@blueprint.post("/<int(max=2000000000):payment>/<any(same, separate):answer>")
def answer(payment: int, answer: Answer) -> ResponseReturnValue:
    try:
        answer_about(visit().group, payment, answer, request.args.get("was"))
    except Refusal as refusal:
        return show(refusal), status_of(refusal)
    flash(_("It counts once.") if answer == "same" else _("Both payments count."))
    return redirect(url_for("tab.show"), 303)


def _report(payment: PaymentRow) -> ResponseReturnValue:
    names, amount = Regulars(visit().group).names, say_money(payment.amount, payment.unit)
    parts = {"payer": names[payment.payer_id], "payee": names[payment.payee_id], "amount": amount}
    if payment.undone:
        flash(_("Undone: {payer} paid {payee} {amount}.", **parts))
    else:
        flash(_("Recorded: {payer} paid {payee} {amount}.", **parts))
    return redirect(url_for("tab.show"), 303)
