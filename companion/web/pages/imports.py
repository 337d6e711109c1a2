"""Importing a file: choosing it, any questions about it, its preview, and its progress."""

from flask import Blueprint, flash, g, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from companion.rules.refusal import Refusal
from companion.store.games import latest_number
from companion.store.groups import Group, made_by
from companion.store.imports import Progress, Report, how_it_went, kept_file
from companion.web import importing
from companion.web.access import GROUP, visit
from companion.web.errors import status_of
from companion.web.protection import LARGEST_IMPORT, count_new_group
from companion.web.remembered_groups import remember_new
from companion.web.saving import phones_zone, private_request_id
from companion.web.uploads import Choices, Upload, is_json
from companion.words.language import _
from companion.words.merges import games_counted
from companion.words.telling import tell

blueprint = Blueprint("imports", __name__)
_TICKET = "<string(length=32):ticket>"


def _into() -> Group | None:
    return visit().group if "visit" in g else None


@blueprint.route("/import", methods=["GET", "POST"])
def new_group() -> ResponseReturnValue:
    if request.method == "POST":
        count_new_group()
    return into_group()


@blueprint.route(f"{GROUP}/import", methods=["GET", "POST"])
def into_group() -> ResponseReturnValue:
    if request.method != "POST":
        return _choose(None)
    try:
        ticket = importing.start(_prepare)
        outcome = how_it_went(ticket)
        if isinstance(outcome, dict) and "kept" not in outcome:
            return _open_imported(ticket, outcome)
    except Refusal as refusal:
        return _refused(refusal)
    if not _into():
        # Until its page is opened, this browser has no other way to the new group.
        session["importing"] = ticket
    return redirect(f"{request.script_root}{request.path}/{ticket}", 303)


def _prepare() -> tuple[importing.Work, Progress]:
    form, file = request.form, request.files.get("file")
    kept, pasted = _plain(form.get("kept", "")), form.get("pasted", "")
    if kept:
        raw = kept_file(kept, _into())
    elif file and pasted.strip():
        raise Refusal("malformed", _("Choose a file or paste some rows, but not both at once"))
    elif file or pasted.strip():
        raw = file.stream.read() if file else pasted.encode(errors="replace")
    else:
        raise Refusal("malformed", _("Choose a file to import, or paste some rows"))
    yes_or_no = {"yes": True, "no": False}
    choices = Choices(
        kept or None,
        day_first=yes_or_no.get(form.get("day_first", "")),
        places=yes_or_no.get(form.get("places", "")),
        names={field[3:]: name.strip() for field, name in form.items() if field.startswith("is-")},
        save="save" in form,
        time_zone=phones_zone(),
    )
    as_json = is_json(raw) or bool(file and (file.filename or "").lower().endswith(".json"))
    upload = Upload(raw, _into(), choices, as_json=as_json)
    return upload.work, Progress(private_request_id(raw), tell, _into())


def _plain(ticket: str) -> str:
    return ticket if ticket.isascii() and ticket.isalnum() else ""


def _refused(refusal: Refusal) -> ResponseReturnValue:
    return _choose(refusal), status_of(refusal)


def _choose(refusal: Refusal | None) -> str:
    return render_template("imports/choose.html", refusal=refusal, largest=LARGEST_IMPORT)


def _open_imported(ticket: str, outcome: Report | None) -> Response:
    if _into() and outcome and "counts" in outcome:
        flash(
            _("The import is saved. The file had {games}.", games=games_counted(outcome["counts"]))
        )
        if outcome["number"]:
            return redirect(url_for("board.show", number=outcome["number"]), 303)
        return redirect(url_for("group.show"), 303)
    if not _into() and (group := made_by(ticket)):
        remember_new(group)
        if latest_number(group) == 1:
            return redirect(url_for("board.show", key=group.play_key, number=1), 303)
        return redirect(url_for("group.show", key=group.play_key), 303)
    raise Refusal("not_found", _("No such import is under way. Choose the file again"))


@blueprint.get(f"/import/{_TICKET}")
def new_group_progress(ticket: str) -> ResponseReturnValue:
    ticket = _plain(ticket)
    answer: ResponseReturnValue
    try:
        outcome = how_it_went(ticket)
        if isinstance(outcome, int):
            return render_template("imports/progress.html", percent=outcome)
        if outcome and "kept" in outcome:
            page = "imports/question.html" if "question" in outcome else "imports/preview.html"
            answer = render_template(page, **outcome)
        else:
            answer = _open_imported(ticket, outcome)
    except Refusal as refusal:
        answer = _refused(refusal)
    if session.get("importing") == ticket:
        del session["importing"]
    return answer


@blueprint.get(f"{GROUP}/import/{_TICKET}")
def into_group_progress(ticket: str) -> ResponseReturnValue:
    return new_group_progress(ticket)
