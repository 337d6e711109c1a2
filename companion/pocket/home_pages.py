"""Pasting a group's link, seeing how far it has got, and the shell's way to run the errands."""

from typing import Any

from flask import Blueprint, current_app, flash, redirect, render_template, request, url_for
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue

from companion.book.ids import digest
from companion.pocket import errands
from companion.pocket.errands import Errand
from companion.pocket.homes import Home, forget_awaited, home_of, homes, keep, read_link
from companion.rules.refusal import Refusal
from companion.store.editions import editions_of
from companion.store.groups import Group
from companion.web.errors import status_of
from companion.web.protection import LARGEST_IMPORT
from companion.web.remembered_groups import remember
from companion.words.language import _

blueprint = Blueprint("homes", __name__, url_prefix="/homes")


@blueprint.route("", methods=["GET", "POST"])
def link() -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("pocket/link.html", refusal=None)
    try:
        api = read_link(request.form.get("link", ""))
    except Refusal as refusal:
        return render_template("pocket/link.html", refusal=refusal), status_of(refusal)
    name = digest(api)
    home = homes().get(name, Home(api=api))
    home.trouble = None
    forget_awaited()
    keep(name, home)
    return redirect(url_for("homes.show", name=name), 303)


@blueprint.get("/<name>")
def show(name: str) -> ResponseReturnValue:
    home = homes().get(name)
    if home and (group := home.group):
        remember(group, group.owner_key)
        return redirect(url_for("group.show", key=group.play_key), 303)
    if not home:
        return redirect(url_for("new_game.first"), 303)
    return render_template("pocket/fetching.html", name=name, home=home)


@blueprint.get("/<name>/forget")
def ask_about_forgetting(name: str) -> ResponseReturnValue:
    home = homes().get(name)
    if not (home and home.group):
        return redirect(url_for("homes.show", name=name), 303)
    return render_template("pocket/forget.html", state=how_far_in_step(home.group))


@blueprint.post("/<name>/forget")
def forget(name: str) -> ResponseReturnValue:
    keep(name, None)
    flash(_("The link is forgotten. What is on this phone stays."))
    return redirect(url_for("new_game.first"), 303)


@blueprint.app_template_global()
def awaited_groups() -> dict[str, Home]:
    return {name: home for name, home in homes().items() if not home.key}


@blueprint.app_template_global()
def has_a_dead_link() -> bool:
    return any(home.key and home.needs_a_new_link for home in homes().values())


@blueprint.app_template_global()
def how_far_in_step(group: Group) -> dict[str, Any] | None:
    if not (found := home_of(group)):
        return None
    (name, home), here = found, editions_of(group)
    return {
        "name": name,
        "home": home,
        "games": len(home.unsent(here)),
        "people": here.people != home.sent_people,
        "payments": here.payments != home.sent_payments,
        "all_sent": home.has_sent_all(here),
    }


def _given_out(name: str, errand: Errand | None) -> dict[str, str] | None:
    if not errand:
        return None
    current_app.extensions["errands"][name] = errand
    return {"url": errand.url, "body": errand.body, "reply": f"/homes/{name}/answer"}


@blueprint.put("/errands")
def first_errands() -> ResponseReturnValue:
    """It hears before it sends, so that a game that has gone two ways is seen here first."""
    found = []
    for name, home in homes().items():
        has_news = not home.group or not home.has_sent_all(editions_of(home.group))
        if not home.needs_a_new_link and (has_news or "all" in request.args):
            found.append(_given_out(name, errands.to_hear(home)))
    return {"errands": found}


@blueprint.put("/<name>/answer")
def answer(name: str) -> ResponseReturnValue:
    request.max_content_length = LARGEST_IMPORT
    home, errand = homes().get(name), current_app.extensions["errands"].pop(name, None)
    if not (home and errand):
        return {"next": None, "changed": False}
    before, status = home.model_dump(exclude={"mark"}), request.args.get("status", 0, type=int)
    following = errands.answered(home, errand, status, request.get_data())
    keep(name, home)
    if not before["key"] and (group := home.group):
        remember(group, group.owner_key)
    return {
        "next": _given_out(name, following),
        "changed": home.model_dump(exclude={"mark"}) != before,
    }


@blueprint.record_once
def _prepare(state: BlueprintSetupState) -> None:
    # The errand that is under way for each home. One that a restart forgets is simply run again.
    state.app.extensions["errands"] = {}
    # No form can send a PUT.
    for view in (first_errands, answer):
        state.app.extensions["csrf"].exempt(view)
