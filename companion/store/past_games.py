"""A group's games in summary, without replaying them."""

from datetime import datetime
from typing import Literal

from sqlalchemy import ColumnElement, Select, select

from companion.game.player_results import Result
from companion.game.standings import Summary
from companion.rules.units import Unit, finest
from companion.store.database import run
from companion.store.groups import Group
from companion.store.models import GameRow, PlayerRow, ResultRow

Shelf = Literal["playing", "finished", "archived"]
_SHELVES: dict[Shelf, ColumnElement[bool]] = {
    "playing": ~GameRow.finished & ~GameRow.archived,
    "finished": GameRow.finished & ~GameRow.archived,
    "archived": GameRow.archived.is_(True),
}


def _on_shelf(group: Group, shelf: Shelf) -> Select[int]:
    return select(GameRow.id).where(GameRow.group_id == group.id, _SHELVES[shelf])


def latest_games(group: Group, shelf: Shelf, count: int, skip: int = 0) -> list[Summary]:
    page = _on_shelf(group, shelf).order_by(GameRow.number.desc()).limit(count).offset(skip)
    return sorted(_summaries(page), key=lambda summary: -summary.number)


def finished_games(group: Group, since: datetime | None, before: datetime | None) -> list[Summary]:
    """Those that started in a period and had a round, oldest first. A currency has one unit."""
    games = _on_shelf(group, "finished").where(GameRow.rounds > 0)
    if since:
        games = games.where(GameRow.started >= since)
    if before:
        games = games.where(GameRow.started < before)
    found = sorted(_summaries(games), key=lambda summary: (summary.started, summary.number))
    units = finest({summary.unit for summary in found})
    return [_counted_in(units[summary.unit.currency], summary) for summary in found]


def _counted_in(unit: Unit, game: Summary) -> Summary:
    if unit == game.unit:
        return game
    results = {
        name: result._replace(net=result.net * unit.per(game.unit))
        for name, result in game.results.items()
    }
    return game._replace(unit=unit, results=results)


def _summaries(games: Select[int]) -> list[Summary]:
    about = (GameRow.number, GameRow.started, GameRow.finished, GameRow.rounds)
    unit = (GameRow.currency, GameRow.decimals)
    query = (
        select(
            *about, *unit, PlayerRow.name, *(getattr(ResultRow, field) for field in Result._fields)
        )
        .select_from(GameRow)
        .join(ResultRow)
        .join(PlayerRow, PlayerRow.id == ResultRow.player_id)
        .where(GameRow.id.in_(games.correlate(None)))
        .order_by(ResultRow.place, PlayerRow.id)
    )
    found: dict[int, Summary] = {}
    for number, started, finished, rounds, currency, decimals, name, *result in run(query):
        if number not in found:
            found[number] = Summary(number, started, finished, rounds, Unit(currency, decimals), {})
        found[number].results[name] = Result(*result)
    return list(found.values())
