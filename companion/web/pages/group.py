"""A group's page and its settings."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.rules.refusal import Refusal
from companion.store.games import set_archived
from companion.store.groups import name_group
from companion.store.past_games import Shelf, latest_games
from companion.store.presets import delete_preset, presets_of
from companion.store.regulars import Regulars, rename
from companion.store.tab import balances
from companion.store.transfer import export_group
from companion.web.access import GROUP, game_number, visit, watchable
from companion.web.attachments import json_file
from companion.web.errors import status_of
from companion.web.memory import owns, remember

blueprint = Blueprint("group", __name__, url_prefix=GROUP)
_PAGE, _PREVIEW = 50, 10
_SHELVES: dict[str, Shelf] = {"playing": "in play", "finished": "finished", "archived": "archived"}


@blueprint.get("")
@watchable
def show() -> str:
    group = visit().group
    remember(group, visit().key)
    return render_template(
        "group/show.html",
        playing=latest_games(group, "in play", _PREVIEW + 1),
        finished=latest_games(group, "finished", _PREVIEW + 1),
        size=_PREVIEW,
        regulars=list(Regulars(group).names.values()),
        balances=balances(group),
    )


@blueprint.get(f"/<any({', '.join(_SHELVES)}):shelf>")
@watchable
def games(shelf: str) -> str:
    page = min(max(request.args.get("page", 1, type=int), 1), 1_000)
    found = latest_games(visit().group, _SHELVES[shelf], _PAGE + 1, (page - 1) * _PAGE)
    return render_template(
        "group/games.html", games=found, shelf=shelf, name=_SHELVES[shelf], page=page, size=_PAGE
    )


@blueprint.route("/settings", methods=["GET", "POST"])
def settings() -> ResponseReturnValue:
    group, form, refusal = visit().group, request.form, None
    if request.method == "POST":
        try:
            if "player" in form:
                rename(group, form.get("player", 0, type=int), form.get("name", ""))
            elif "preset" in form:
                delete_preset(group, form["preset"])
            else:
                name_group(group, form.get("group_name", ""))
        except Refusal as error:
            refusal = error
        else:
            flash("Deleted." if "preset" in form else "Saved.")
            return redirect(url_for("group.settings"), 303)
    page = render_template(
        "group/settings.html",
        regulars=Regulars(group).names,
        presets=presets_of(group),
        owner_key=group.owner_key if owns(group) else None,
        refusal=refusal,
    )
    return page, status_of(refusal) if refusal else 200


@blueprint.post("/games/<int(max=1000000):number>/archive")
def archive() -> ResponseReturnValue:
    set_archived(visit().group, game_number(), request.form.get("archived") == "yes")
    return redirect(url_for("board.show"), 303)


@blueprint.get("/export")
@watchable
def export() -> ResponseReturnValue:
    return json_file(export_group(visit().group), "group")
