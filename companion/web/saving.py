"""Saving entries from a form."""

import json
from collections.abc import Callable, Sequence
from functools import wraps

from flask import redirect, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from companion.game.entries import Entry
from companion.store.games import game_row, save_entries, was_saved
from companion.web.access import game_number, this_game, visit
from companion.web.memory import seat_in


def request_id() -> str:
    """All that a form says, its own id too: a double tap repeats it, an edited form does not."""
    fields = [field for field in request.form.items(multi=True) if field[0] != "csrf_token"]
    return json.dumps([request.endpoint, request.view_args, fields])


def saves(view: Callable[..., ResponseReturnValue]) -> Callable[..., ResponseReturnValue]:
    """A repeated request is answered as the first was, not judged against the game that it made."""

    @wraps(view)
    def once(**arguments: object) -> ResponseReturnValue:
        # Loaded first: a repeat that this check misses then meets the game as the first did.
        this_game()
        if request.method == "POST" and was_saved(
            game_row(visit().group, game_number()), request_id()
        ):
            return to_board()
        return view(**arguments)

    return once


def form_version() -> int:
    return request.form.get("version", -1, type=int)


def save_and_return(entries: Sequence[Entry]) -> Response:
    """Add the entries in this phone's name, and go back to the board."""
    by, version = this_game().seated(seat_in(visit().group)), form_version()
    signed = [entry.model_copy(update={"by": by}) for entry in entries]
    save_entries(visit().group, game_number(), signed, version, request_id())
    return to_board()


def to_board() -> Response:
    return redirect(url_for("board.show"), 303)
