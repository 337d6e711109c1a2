"""Decimals beside every amount, a number for each draft, and which game follows which."""

from collections import Counter, defaultdict
from typing import Any

import sqlalchemy as sa
from alembic import op
from babel.numbers import get_currency_precision

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    def count(name: str, kind: Any = sa.Integer) -> sa.Column[Any]:
        return sa.Column(name, kind, nullable=False, server_default="0")

    added = {
        "groups": [sa.Column("request_id", sa.Text)],
        "games": [
            sa.Column("follows", sa.Integer),
            count("draft_number"),
            count("pulse", sa.BigInteger),
            count("decimals"),
        ],
        "entries": [sa.Column("ended_draft", sa.Integer)],
        "payments": [count("decimals"), sa.Column("plan", sa.JSON)],
    }
    for table, columns in added.items():
        for column in columns:
            op.add_column(table, column)
    op.create_index("ix_groups_request_id", "groups", ["request_id"], unique=True)
    op.create_index("ix_games_group_id_follows", "games", ["group_id", "follows"])

    tables = sa.MetaData()
    tables.reflect(op.get_bind())
    games, entries = tables.tables["games"], tables.tables["entries"]
    _fill_games(games, _fill_entries(entries), tables.tables["results"])
    _fill_presets(tables.tables["presets"])
    _fill_payments(tables.tables["payments"])
    # A page that is open has last heard its group's pulse, and ignores any lower one.
    op.execute("UPDATE games SET pulse = (SELECT pulse FROM groups WHERE groups.id = group_id)")


def _decimals(currency: str | None) -> int:
    """Amounts were typed and shown with the decimals of the Babel that is installed."""
    return get_currency_precision(currency) if currency else 0


def _with_decimals(rules: dict[str, Any]) -> dict[str, Any]:
    return rules | {"decimals": _decimals(rules["currency"])} if rules.get("currency") else rules


def _rows(table: sa.Table, *order: str) -> list[Any]:
    return list(op.get_bind().execute(table.select().order_by(*order)))


def _change(table: sa.Table, row: Any, **values: object) -> None:
    key = [column == getattr(row, column.name) for column in table.primary_key]
    op.get_bind().execute(table.update().where(*key).values(values))


def _fill_entries(entries: sa.Table) -> Counter[int]:
    """Each round so far ended a draft. Gives their count for each game."""
    rounds: Counter[int] = Counter()
    for row in _rows(entries, "game_id", "position"):
        body = row.body
        if body["type"] == "round":
            _change(entries, row, ended_draft=rounds[row.game_id])
            rounds[row.game_id] += 1
        elif body["type"] == "correction" and body["entry"] == 0:
            opening = body["with"] | {"changes": _with_decimals(body["with"]["changes"])}
            _change(entries, row, body=body | {"with": opening})
    return rounds


def _fill_games(games: sa.Table, rounds: Counter[int], results: sa.Table) -> None:
    """A game follows the latest one that ended with the same players."""
    seated = defaultdict(set)
    for result in _rows(results):
        seated[result.game_id].add(result.player_id)
    latest: dict[tuple[int, frozenset[int]], int] = {}
    for row in _rows(games, "group_id", "number"):
        _change(
            games,
            row,
            rules=_with_decimals(row.rules),
            decimals=_decimals(row.currency),
            draft_number=rounds[row.id],
            follows=latest.get((row.group_id, frozenset(row.players))),
        )
        latest[row.group_id, frozenset(seated[row.id])] = row.number


def _fill_presets(presets: sa.Table) -> None:
    for row in _rows(presets):
        _change(presets, row, rules=_with_decimals(row.rules))


def _fill_payments(payments: sa.Table) -> None:
    for row in _rows(payments):
        _change(payments, row, decimals=_decimals(row.currency))
