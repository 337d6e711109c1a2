"""How everyone has done over the group's games."""

from datetime import date, datetime, time, timedelta

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from companion.game import standings
from companion.rules.refusal import Refusal
from companion.store.past_games import finished_games
from companion.web.access import GROUP, visit, watchable
from companion.web.charts import MOST_LINES, money_chart, wins_chart
from companion.words.language import _
from companion.words.phrases import quoted

blueprint = Blueprint("standings", __name__, url_prefix=GROUP)


def _midnight(field: str, days_on: int = 0) -> datetime | None:
    text = request.args.get(field, "").strip()
    try:
        day = date.fromisoformat(text) + timedelta(days_on) if text else None
        return datetime.combine(day, time()).astimezone() if day else None
    except (ValueError, OverflowError, OSError):
        reason = _("{typed} is not a date such as 2025-12-31", typed=quoted(text))
        raise Refusal("bad_date", reason) from None


@blueprint.get("/standings")
@watchable
def show() -> ResponseReturnValue:
    refusal = None
    try:
        games = finished_games(visit().group, _midnight("from"), _midnight("to", days_on=1))
    except Refusal as error:
        games, refusal = [], error
    careers = standings.careers(games)
    keenest = sorted(careers, key=lambda career: -len(career.games))[:MOST_LINES]
    names = [career.name for career in keenest]
    today = date.today()
    page = render_template(
        "standings/show.html",
        games=games,
        careers=careers,
        wins=wins_chart(games, names) if games else None,
        money={each: money_chart(games, names, each) for each in standings.units(games)},
        longest=standings.longest_game(games),
        comeback=standings.biggest_comeback(games),
        periods={
            _("All games"): "",
            _("This year"): str(today.replace(month=1, day=1)),
            _("Last 30 days"): str(today - timedelta(30)),
        },
        refusal=refusal,
    )
    return page, 422 if refusal else 200
