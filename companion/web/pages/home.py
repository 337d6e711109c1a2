"""Pages that need no group."""

from flask import Blueprint, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.game.game_file import read_json
from companion.rules.cards import Cards, as_text
from companion.rules.house_rules import CLASSIC, HouseRules
from companion.rules.refusal import Refusal
from companion.rules.typed_cards import parse_cards
from companion.rules.verdict import judge_hand
from companion.store.games import latest_number
from companion.store.transfer import import_as_group, import_into
from companion.web.access import GAME, GROUP, this_game, visit, watchable
from companion.web.errors import status_of
from companion.web.memory import remember
from companion.web.protection import count_new_group
from companion.web.saving import private_request_id, request_id

blueprint = Blueprint("home", __name__)


@blueprint.get("/check")
def check() -> str:
    return _check_page(CLASSIC)


@blueprint.get(f"{GAME}/check")
@watchable
def check_in_game() -> str:
    return _check_page(this_game().game.table.rules)


def _check_page(rules: HouseRules) -> str:
    cards, spare = request.args.get("cards", "")[:500], request.args.get("spare", "")[:50]
    read: Cards = ()
    verdict = refusal = None
    try:
        read = parse_cards(cards)
        verdict = judge_hand(cards, spare, rules) if cards.strip() else None
    except Refusal as error:
        refusal = error
    return render_template(
        "home/check.html",
        cards=cards,
        read=as_text(read),
        spare=spare,
        rules=rules,
        verdict=verdict,
        refusal=refusal,
    )


def _uploaded() -> bytes:
    file = request.files.get("file")
    if not file:
        raise Refusal("malformed", "Choose a file to import")
    return file.stream.read()


@blueprint.route("/import", methods=["GET", "POST"])
def import_file() -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("home/import.html", refusal=None)
    try:
        count_new_group()
        raw = _uploaded()
        group = import_as_group(read_json(raw), private_request_id(raw))
    except Refusal as refusal:
        return render_template("home/import.html", refusal=refusal), status_of(refusal)
    remember(group, group.owner_key)
    if latest_number(group) == 1:
        return redirect(url_for("board.show", key=group.play_key, number=1), 303)
    return redirect(url_for("group.show", key=group.play_key), 303)


@blueprint.route(f"{GROUP}/import", methods=["GET", "POST"])
def import_game() -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("home/import.html", refusal=None)
    try:
        raw = _uploaded()
        number = import_into(visit().group, read_json(raw), request_id(raw))
    except Refusal as refusal:
        return render_template("home/import.html", refusal=refusal), status_of(refusal)
    return redirect(url_for("board.show", number=number), 303)


@blueprint.get("/manifest.webmanifest")
def manifest() -> ResponseReturnValue:
    # No start_url: the icon then opens the page that it was added from. An iPhone gives a
    # home-screen app its own cookies, so the home page would list no group.
    icons = [
        {
            "src": url_for("static", filename=f"icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    response = jsonify(
        name="Rummy Companion",
        short_name="Rummy",
        scope="/",
        display="standalone",
        theme_color="#124734",
        background_color="#124734",
        icons=icons,
    )
    response.mimetype = "application/manifest+json"
    return response
