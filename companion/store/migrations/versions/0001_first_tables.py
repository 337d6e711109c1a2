"""The first tables."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _table(
    name: str,
    columns: dict[str, Any],
    *,
    key: tuple[str, ...] = ("id",),
    nullable: tuple[str, ...] = (),
    unique: tuple[tuple[str, ...], ...] = (),
    parents: dict[str, str],
) -> None:
    op.create_table(
        name,
        *(sa.Column(column, kind, nullable=column in nullable) for column, kind in columns.items()),
        sa.PrimaryKeyConstraint(*key, name=f"pk_{name}"),
        *(sa.UniqueConstraint(*each, name=f"uq_{name}_{'_'.join(each)}") for each in unique),
        *(
            sa.ForeignKeyConstraint(
                [column], [f"{parent}.id"], name=f"fk_{name}_{column}", ondelete="CASCADE"
            )
            for column, parent in parents.items()
        ),
    )


def upgrade() -> None:
    links = ("watch_key", "play_key", "owner_key")
    _table(
        "groups",
        {
            "id": sa.Integer,
            "name": sa.Text,
            **dict.fromkeys(links, sa.Text),
            "pulse": sa.BigInteger,
        },
        nullable=("name",),
        unique=tuple((link,) for link in links),
        parents={},
    )
    _table(
        "players",
        {"id": sa.Integer, "group_id": sa.Integer, "name": sa.Text, "name_key": sa.Text},
        unique=(("group_id", "name_key"),),
        parents={"group_id": "groups"},
    )
    _table(
        "games",
        {
            **dict.fromkeys(("id", "group_id", "number", "version", "rounds"), sa.Integer),
            **dict.fromkeys(("request_id", "stamp", "currency"), sa.Text),
            **dict.fromkeys(("archived", "finished", "tab"), sa.Boolean),
            **dict.fromkeys(("players", "rules", "draft"), sa.JSON),
            "started": sa.DateTime,
        },
        nullable=("request_id", "currency"),
        unique=(("group_id", "number"), ("group_id", "request_id")),
        parents={"group_id": "groups"},
    )
    _table(
        "entries",
        {"game_id": sa.Integer, "position": sa.Integer, "request_id": sa.Text, "body": sa.JSON},
        key=("game_id", "position"),
        nullable=("request_id",),
        unique=(("game_id", "request_id"),),
        parents={"game_id": "games"},
    )
    counts = ("total", "place", "rounds", "points", "downs", "rummies", "behind")
    _table(
        "results",
        {**dict.fromkeys(("game_id", "player_id", *counts), sa.Integer), "net": sa.BigInteger},
        key=("game_id", "player_id"),
        parents={"game_id": "games", "player_id": "players"},
    )
    _table(
        "payments",
        {
            **dict.fromkeys(("id", "group_id", "payer_id", "payee_id"), sa.Integer),
            **dict.fromkeys(("request_id", "currency"), sa.Text),
            "amount": sa.BigInteger,
            "at": sa.DateTime,
            "undone": sa.Boolean,
        },
        nullable=("request_id", "currency"),
        unique=(("group_id", "request_id"),),
        parents={"group_id": "groups", "payer_id": "players", "payee_id": "players"},
    )
    _table(
        "presets",
        {"group_id": sa.Integer, "name_key": sa.Text, "name": sa.Text, "rules": sa.JSON},
        key=("group_id", "name_key"),
        parents={"group_id": "groups"},
    )
    op.create_index("ix_results_player_id", "results", ["player_id"])
    op.create_index("ix_payments_payer_id", "payments", ["payer_id"])
    op.create_index("ix_payments_payee_id", "payments", ["payee_id"])
