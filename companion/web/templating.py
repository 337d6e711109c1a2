"""What the templates may use."""

import re
import secrets
from typing import Any

from flask import Flask, current_app, g, get_template_attribute, request
from flask.json.provider import DefaultJSONProvider
from jinja2 import StrictUndefined
from markupsafe import Markup

from companion.game import history
from companion.game.sheets import Cell, SheetRow
from companion.rules import advice
from companion.rules.cards import RANKS, SUITS
from companion.web.html_messages import html_gettext, html_ngettext, html_pgettext
from companion.web.languages import languages
from companion.web.saving import agreed_to, meanwhile
from companion.words import amounts, cards, entries, house_rules, phrases
from companion.words.language import cached_by_language, isolated, language
from companion.words.merges import games_counted
from companion.words.telling import tell


def suits_as_text(text: object) -> str:
    """Phones draw a suit as an emoji unless U+FE0E follows it."""
    return re.sub("([♠♥♦♣])(?![\ufe0e\ufe0f])", "\\1\ufe0e", str(text))


def _sheet_rows(sheet: list[SheetRow], names: list[str], entries_url: str) -> Markup:
    rows = [
        _drawn(entries_url, step.position, entries.sheet_label(step), tuple(map(cells.get, names)))
        for step, cells in sheet
    ]
    return Markup("".join(rows))


@cached_by_language
def _drawn(entries_url: str, position: int, label: str, cells: tuple[Cell | None, ...]) -> Any:
    """A save adds one row to the score sheet, and the others need not be drawn again."""
    return get_template_attribute("parts/sheet.html", "row")(entries_url, position, label, cells)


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
        capital=phrases.capital,
        full_stop=phrases.full_stop,
        in_a_row=phrases.in_a_row,
        isolated=isolated,
        listed=phrases.listed,
        money=amounts.show_money,
        nth=phrases.nth,
        number=phrases.number,
        rank_name=cards.rank_name,
        rank_plural=cards.rank_plural,
        said_money=amounts.say_money,
        suits=suits_as_text,
        tell=tell,
    )
    jinja.globals.update(
        _=html_gettext,
        ngettext=html_ngettext,
        pgettext=html_pgettext,
        device=app.extensions["device"],
        language=language,
        languages=languages,
        amounts=amounts,
        card_words=cards,
        entry_words=entries,
        phrases=phrases,
        rule_words=house_rules,
        advice=advice,
        history=history,
        meanwhile=meanwhile,
        agreed_to=agreed_to,
        games_counted=games_counted,
        this_address=lambda: request.script_root + request.path,
        way_back=_way_back,
        new_request_id=lambda: secrets.token_hex(12),
        sheet_rows=_sheet_rows,
        RANKS=RANKS,
        SUITS=SUITS,
    )
    # Jinja's own chain of mappings is walked key by key at every import of a macro.
    jinja.make_globals = lambda d: {**jinja.globals, **(d or {})}  # type: ignore[method-assign]
    app.context_processor(_the_visit)


def _the_visit() -> dict[str, Any]:
    return {"visit": g.get("visit")}
