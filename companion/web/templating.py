"""What the templates may use."""

import re
import secrets
from functools import lru_cache
from typing import Any

from flask import Flask, current_app, g, get_template_attribute, request
from flask.json.provider import DefaultJSONProvider
from jinja2 import StrictUndefined

from companion.game import history, narration
from companion.game.money import say_money, show_money
from companion.game.sheets import Cell
from companion.rules import advice, words
from companion.rules.cards import RANKS, SUIT_NAMES, SUITS, rank_name, rank_plural
from companion.web.saving import meanwhile


def suits_as_text(text: object) -> str:
    """Phones draw a suit as an emoji unless U+FE0E follows it."""
    return re.sub("([♠♥♦♣])(?![\ufe0e\ufe0f])", "\\1\ufe0e", str(text))


def _sheet_cells(cells: dict[str, Cell], names: list[str]) -> Any:
    return _drawn(tuple(map(cells.get, names)))


@lru_cache(maxsize=2_048)
def _drawn(row: tuple[Cell | None, ...]) -> Any:
    """A save adds one row to the score sheet, and the others need not be drawn again."""
    return get_template_attribute("parts/sheet.html", "cells")(row)


def _way_back() -> str:
    """For a page that answers a form, the nearest address that can be opened without one."""
    urls, path = current_app.url_map.bind(""), request.path
    while path and not urls.test(path, "GET"):
        path = path.rpartition("/")[0]
    return request.script_root + (path or "/")


def install(app: Flask) -> None:
    # Players are listed in seat order.
    if isinstance(app.json, DefaultJSONProvider):
        app.json.sort_keys = False
    jinja = app.jinja_env
    jinja.undefined = StrictUndefined
    # Not trim_blocks too: it takes away the space between sentences that end in a tag.
    jinja.lstrip_blocks = True
    jinja.filters.update(
        capital=words.capital,
        counted=words.counted,
        listed=words.listed,
        money=show_money,
        nth=words.nth,
        number=words.number,
        rank_name=rank_name,
        rank_plural=rank_plural,
        said_money=say_money,
        suits=suits_as_text,
    )
    jinja.globals.update(
        advice=advice,
        history=history,
        meanwhile=meanwhile,
        way_back=_way_back,
        narration=narration,
        new_request_id=lambda: secrets.token_hex(12),
        sheet_cells=_sheet_cells,
        RANKS=RANKS,
        SUITS=SUITS,
        SUIT_NAMES=SUIT_NAMES,
    )
    app.context_processor(_the_visit)


def _the_visit() -> dict[str, Any]:
    return {"visit": g.get("visit")}
