"""The copies of a game that has gone more than one way, side by side."""

from operator import itemgetter

from flask import Blueprint, Response, flash, render_template, request
from flask.typing import ResponseReturnValue

from companion.game.history import accounts_of_corrections
from companion.game.names import shared_start
from companion.game.pot import net
from companion.rules.refusal import Refusal
from companion.store.choices import BOTH, choose_copy, fingerprint, question_about
from companion.store.copies import copies_of
from companion.store.exports import export_game
from companion.store.games import game_row
from companion.store.regulars import Regulars
from companion.web.access import GAME, game_number, this_game, visit, watchable
from companion.web.attachments import json_file
from companion.web.errors import status_of
from companion.web.saving import to_board
from companion.words.language import _

blueprint = Blueprint("copies", __name__, url_prefix=f"{GAME}/copies")
_MOST_SHOWN = 12


@blueprint.get("")
@watchable
def show(refusal: Refusal | None = None) -> ResponseReturnValue:
    group = visit().group
    row = game_row(group, game_number())
    regulars = Regulars(group)
    copies = copies_of(row, regulars)
    if len(copies) == 1:
        raise Refusal("not_found", _("This game has only one copy"))
    agreed = max(0, min(shared_start(copies[0].story, each.story) for each in copies) - 1)
    shown = []
    for position, copy in enumerate(copies):
        game = copy.replay(regulars.seated_in(copy))
        shown.append(
            {
                "game": game,
                "net": net(game.table),
                "since": list(enumerate(game.log, 1))[agreed : agreed + _MOST_SHOWN],
                "more": max(0, game.version - agreed - _MOST_SHOWN),
                "told": accounts_of_corrections(game, agreed),
                "fingerprint": fingerprint(copy),
                "position": position,
                "times": [entry.at.timestamp() if entry.at else 0 for entry in game.log[agreed:]],
            }
        )
    page = render_template(
        "copies/show.html",
        # By nothing that is this book's own, so that “Copy 1” means the same across the table.
        copies=sorted(shown, key=itemgetter("times", "fingerprint")),
        stored=this_game(),
        rounds_agreed=this_game().game.table_before(agreed + 1).rounds,
        question=question_about(copies),
        refusal=refusal,
    )
    return page, status_of(refusal) if refusal else 200


@blueprint.post("")
def choose() -> ResponseReturnValue:
    choice = request.form.get("choice", "")
    try:
        choose_copy(visit().group, game_number(), request.form.get("shown", ""), choice)
    except Refusal as refusal:
        return show(refusal)
    flash(
        _("They are now separate games, and each counts.")
        if choice == BOTH
        else _("This copy counts. The other is kept under Table, and counts for nothing.")
    )
    return to_board()


@blueprint.get("/<int(max=9):copy>/file")
@watchable
def file(copy: int) -> Response:
    return json_file(
        export_game(visit().group, game_number(), copy), f"game-{game_number()}-{copy}"
    )
