"""Entering a game that is already over, as its result alone."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.rules.house_rules import CLASSIC
from companion.rules.refusal import Refusal
from companion.store.games import last_dealt, load_game
from companion.store.regulars import Regulars
from companion.store.sittings import start_game
from companion.web.access import GROUP, visit
from companion.web.errors import status_of
from companion.web.forms.result import PastGameForm
from companion.web.saving import request_id

blueprint = Blueprint("results", __name__)


@blueprint.route(f"{GROUP}/result", methods=["GET", "POST"])
def enter() -> ResponseReturnValue:
    group = visit().group
    last = last_dealt(group)
    usual = load_game(group, last).game.table.rules if last else CLASSIC
    regulars = Regulars(group)
    form, refusal = PastGameForm(usual, regulars.listed.values(), request.form or None), None
    if request.method == "POST" and not form.more:
        try:
            day = form.day()
            number = start_game(group, form.game(), request_id(), day=day)
        except Refusal as error:
            refusal = error
        else:
            return redirect(url_for("board.show", number=number), 303)
    page = render_template(
        "results/enter.html", form=form, refusal=refusal, regulars=regulars.shown
    )
    return page, status_of(refusal) if refusal else 200
