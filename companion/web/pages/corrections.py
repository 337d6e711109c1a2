"""The history, and correcting, voiding or restoring what is in it."""

import json
from typing import Any

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue

from companion.game.draft import from_round
from companion.game.entries import Action, Correction, Round, read_entry
from companion.game.game_file import read_json
from companion.game.narration import consequences
from companion.game.play import sit_down
from companion.game.replay import OPENING, Game
from companion.game.undo import next_undo, rounds_past_the_end
from companion.rules.refusal import Refusal
from companion.web.access import GAME, this_game, watchable
from companion.web.errors import status_of
from companion.web.forms.base import EntryForm
from companion.web.forms.kinds import FORMS
from companion.web.forms.rule_change import OpeningRulesForm
from companion.web.keypad_state import keypad_state
from companion.web.saving import save_and_return, saves, to_board

blueprint = Blueprint("corrections", __name__, url_prefix=GAME)


@blueprint.get("/history")
@watchable
def history() -> str:
    stored = this_game()
    game = stored.game
    return render_template(
        "corrections/history.html",
        stored=stored,
        game=game,
        undo=next_undo(game),
        steps={step.position: step for step in game.steps},
        corrected={entry.entry for entry in game.log if isinstance(entry, Correction)},
    )


@blueprint.get("/entries/<int:position>")
@watchable
def entry(position: int) -> str:
    game = this_game().game
    return render_template(
        "corrections/entry.html",
        game=game,
        position=position,
        versions=_versions(game, position),
        step=game.step_at(position),
    )


def _versions(game: Game, position: int) -> list[Action | None]:
    try:
        return game.versions(position)
    except Refusal as refusal:
        raise Refusal("not_found", refusal.message) from None


@blueprint.route("/entries/<int:position>/correct", methods=["GET", "POST"])
def correct(position: int) -> ResponseReturnValue:
    stored = this_game()
    game, data = stored.game, request.form or None
    current = [version for version in _versions(game, position) if version][-1]
    form: EntryForm[Any]
    if position == OPENING:
        form = OpeningRulesForm(sit_down(game.players, game.rules), stored.ids, current, data)  # type: ignore[arg-type]
    else:
        form = FORMS[current.type](game.table_before(position), stored.ids, current, data)
    refusal = None
    if request.method == "POST":
        try:
            return _confirmation(game, position, form.entry())
        except Refusal as error:
            refusal = error
    keypad = None
    if isinstance(current, Round) and not refusal:
        players = stored.with_ids([name for name in form.table.names if name in current.hands])
        keypad = {
            "state": keypad_state(form.table, players, {}),
            "slots": from_round(current, stored.ids),
        }
    page = render_template(
        "corrections/correct.html",
        stored=stored,
        position=position,
        form=form,
        refusal=refusal,
        keypad=keypad,
        regulars=[],
    )
    return page, status_of(refusal) if refusal else 200


@blueprint.get("/entries/<int:position>/void")
def void(position: int) -> ResponseReturnValue:
    return _confirmation(this_game().game, position, None)


@blueprint.get("/entries/<int:position>/restore/<int:version>")
def restore(position: int, version: int) -> ResponseReturnValue:
    game = this_game().game
    versions = _versions(game, position)
    if version >= len(versions):
        raise Refusal("not_found", f"Entry {position} has no such version")
    return _confirmation(game, position, versions[version])


@blueprint.post("/entries/<int:position>/confirm")
@saves
def confirm(position: int) -> ResponseReturnValue:
    game = this_game().game
    _versions(game, position)
    sent = read_json(request.form.get("replacement", "").encode())
    replacement = None if sent is None else read_entry(sent)
    if isinstance(replacement, Correction):
        raise Refusal("bad_correction", "A correction cannot be the new content of an entry")
    if "save" not in request.form:
        return _confirmation(game, position, replacement)
    corrections = [Correction.of(position, replacement)]
    if "void_later" in request.form:
        later = request.form.getlist("later", type=int)
        corrections += [Correction.of(each, None, follows=True) for each in later]
    try:
        return save_and_return(corrections)
    except Refusal as refusal:
        if refusal.code != "stale_version":
            raise
        return _confirmation(game, position, replacement, refusal)


def _confirmation(
    game: Game, position: int, replacement: Action | None, refusal: Refusal | None = None
) -> ResponseReturnValue:
    """Show all that a correction will change, before it is saved."""
    replacement = replacement.unsigned() if replacement else None
    versions = _versions(game, position)
    holds = versions[-1]
    if request.form.get("seen", len(versions), type=int) != len(versions):
        refusal = Refusal(
            "stale_version",
            "Another phone has corrected this since you opened it. Yours would replace theirs",
        )
    if replacement == (holds.unsigned() if holds else None):
        flash("Nothing was changed.")
        return to_board()
    after = game.record(Correction.of(position, replacement))
    later = [each for each in reversed(rounds_past_the_end(after)) if each != position]
    tidied = after
    for each in later:
        tidied = tidied.record(Correction.of(each, None))
    page = render_template(
        "corrections/confirm.html",
        game=game,
        position=position,
        replacement=replacement,
        restoring=holds is None,
        as_json=json.dumps(replacement.as_json() if replacement else None),
        step=after.step_at(position),
        changes=consequences(game, after),
        later=[step for step in reversed(after.rounds) if step.position in later],
        changes_without_later=consequences(game, tidied),
        refusal=refusal,
    )
    return page, status_of(refusal) if refusal else 200
