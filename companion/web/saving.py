"""Saving entries from a form."""

import json
from collections.abc import Sequence

from flask import redirect, request, url_for
from werkzeug import Response

from companion.game.entries import Entry
from companion.store.games import save_entries
from companion.web.access import game_number, this_game, visit
from companion.web.memory import seat_in


def request_id(*content: object) -> str:
    """The form's own id with what it says: a double tap repeats both, an edited form only one."""
    return json.dumps([request.form.get("request_id"), *content], default=str)


def form_version() -> int:
    return request.form.get("version", -1, type=int)


def save_and_return(entries: Sequence[Entry]) -> Response:
    """Add the entries in this phone's name, and go back to the board."""
    by, version = this_game().seated(seat_in(visit().group)), form_version()
    signed = [entry.model_copy(update={"by": by}) for entry in entries]
    id_ = request_id(version, [entry.as_json() for entry in entries])
    save_entries(visit().group, game_number(), signed, version, id_)
    return to_board()


def to_board() -> Response:
    return redirect(url_for("board.show"), 303)
