"""Importing a file. The work goes on in a thread, so that a long one can show its progress."""

import gc
import threading
from collections.abc import Callable
from functools import partial

from flask import Blueprint, current_app, g, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from companion.game.game_file import read_game_file
from companion.game.json_text import read_file
from companion.rules.refusal import Refusal
from companion.store.database import db
from companion.store.games import latest_number
from companion.store.groups import made_by
from companion.store.imports import Progress, percent_done
from companion.store.saves import MOST_GAMES
from companion.store.sittings import started_by
from companion.store.transfer import import_as_group, import_into, read_import
from companion.web.access import GROUP, visit
from companion.web.errors import status_of
from companion.web.protection import LARGEST_IMPORT, count_new_group
from companion.web.remembered_groups import remember_new
from companion.web.saving import private_request_id
from companion.words.language import _, language, speaking
from companion.words.telling import tell

blueprint = Blueprint("imports", __name__)

# Each holds its file in memory.
MOST_AT_ONCE = 2
SECONDS_BEFORE_PROGRESS = 3.0
_places = threading.Semaphore(MOST_AT_ONCE)
_TICKET = "<string(length=32):ticket>"
Work = Callable[[Progress], object]


@blueprint.route("/import", methods=["GET", "POST"])
def new_group() -> ResponseReturnValue:
    def prepare(data: object) -> Work:
        return partial(import_as_group, read_import(data))

    if request.method == "POST":
        count_new_group()
    return _import(prepare)


@blueprint.route(f"{GROUP}/import", methods=["GET", "POST"])
def into_group() -> ResponseReturnValue:
    return _import(lambda data: partial(import_into, visit().group, read_game_file(data)))


def _import(prepare: Callable[[object], Work]) -> ResponseReturnValue:
    if request.method != "POST":
        return _choose(None)
    try:
        ticket = _start(prepare)
        if percent_done(ticket) is None:
            return _open_imported(ticket)
        if "visit" not in g:
            # Until its page is opened, this browser has no other way to the new group.
            session["importing"] = ticket
        return redirect(f"{request.script_root}{request.path}/{ticket}", 303)
    except Refusal as refusal:
        return _refused(refusal)


def _refused(refusal: Refusal) -> ResponseReturnValue:
    return _choose(refusal), status_of(refusal)


def _choose(refusal: Refusal | None) -> str:
    return render_template("imports/choose.html", refusal=refusal, largest=LARGEST_IMPORT)


def _start(prepare: Callable[[object], Work]) -> str:
    file = request.files.get("file")
    if not file:
        raise Refusal("malformed", _("Choose a file to import"))
    if not _places.acquire(timeout=SECONDS_BEFORE_PROGRESS):
        raise Refusal(
            "busy", _("The server is busy with other imports. Try again in a few minutes")
        )
    thread = None
    # A refusal's traceback holds on to its file, in a cycle that could be left for hours.
    gc.collect()
    try:
        raw = file.stream.read()
        work, progress = (
            prepare(read_file(raw, MOST_GAMES)),
            Progress(private_request_id(raw), tell),
        )
        if progress.claim():
            thread = _in_the_background(work, progress)
    finally:
        if not thread:
            _places.release()
    if thread:
        # So that no connection to the database is held meanwhile.
        db.session.close()
        thread.join(SECONDS_BEFORE_PROGRESS)
    return progress.key


def _in_the_background(work: Work, progress: Progress) -> threading.Thread:
    context, uploaders = current_app.app_context(), language()

    def run() -> None:
        try:
            with context, speaking(uploaders), progress.running():
                work(progress)
        finally:
            _places.release()

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    return thread


def _open_imported(ticket: str) -> Response:
    if "visit" in g:
        if number := started_by(visit().group, ticket):
            return redirect(url_for("board.show", number=number), 303)
    elif group := made_by(ticket):
        remember_new(group)
        if latest_number(group) == 1:
            return redirect(url_for("board.show", key=group.play_key, number=1), 303)
        return redirect(url_for("group.show", key=group.play_key), 303)
    raise Refusal("not_found", _("No such import is under way. Choose the file again"))


@blueprint.get(f"/import/{_TICKET}")
def new_group_progress(ticket: str) -> ResponseReturnValue:
    ticket = ticket if ticket.isascii() and ticket.isalnum() else ""
    try:
        if (percent := percent_done(ticket)) is not None:
            return render_template("imports/progress.html", percent=percent)
        answer: ResponseReturnValue = _open_imported(ticket)
    except Refusal as refusal:
        answer = _refused(refusal)
    if session.get("importing") == ticket:
        del session["importing"]
    return answer


@blueprint.get(f"{GROUP}/import/{_TICKET}")
def into_group_progress(ticket: str) -> ResponseReturnValue:
    return new_group_progress(ticket)
