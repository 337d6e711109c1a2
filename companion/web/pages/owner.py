"""What only the owner's link may do."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.rules.refusal import Refusal
from companion.store.groups import Role, delete_group, replace_links
from companion.web.access import GROUP, needs, visit
from companion.web.addresses import shared_origin
from companion.web.memory import remember

blueprint = Blueprint("owner", __name__, url_prefix=f"{GROUP}/owner")


@blueprint.get("")
@needs(Role.OWNER)
def show() -> str:
    remember(visit().group, visit().key)
    return render_template("owner/show.html", origin=shared_origin(), refusal=None)


@blueprint.post("/links")
@needs(Role.OWNER)
def new_links() -> ResponseReturnValue:
    group = replace_links(visit().group, owners_too="owners_too" in request.form)
    remember(group, group.owner_key)
    flash("The group has new links. The old ones open nothing.")
    return redirect(url_for("owner.show", key=group.owner_key), 303)


@blueprint.post("/delete")
@needs(Role.OWNER)
def delete() -> ResponseReturnValue:
    if request.form.get("confirm", "").strip().casefold() != "delete":
        refusal = Refusal("not_confirmed", "Nothing was deleted. Type “delete” to confirm")
        return render_template("owner/show.html", origin=shared_origin(), refusal=refusal), 422
    delete_group(visit().group)
    flash("The group and all its games have been deleted.")
    return redirect(url_for("new_game.first"), 303)
