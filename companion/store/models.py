"""The tables. A change here needs a migration."""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    DateTime,
    Dialect,
    ForeignKey,
    Index,
    MetaData,
    Text,
    TypeDecorator,
    UniqueConstraint,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from companion.rules.units import Unit


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


class _UtcTime(TypeDecorator[datetime]):
    """Stored in UTC without a zone, which SQLite cannot hold."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


def _belongs_to(table: str, **options: Any) -> Mapped[int]:
    return mapped_column(ForeignKey(f"{table}.id", ondelete="CASCADE"), **options)


class Base(DeclarativeBase):
    # Named constraints, because SQLite can alter no others.
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        }
    )
    type_annotation_map = {  # noqa: RUF012
        str: Text,
        datetime: _UtcTime,
        dict[str, Any]: JSON,
        list[int]: JSON,
    }


class GroupRow(Base):
    __tablename__ = "groups"

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str | None]
    watch_key: Mapped[str] = mapped_column(unique=True)
    play_key: Mapped[str] = mapped_column(unique=True)
    owner_key: Mapped[str] = mapped_column(unique=True)
    # Counts every change to anything of the group's. Raising it takes the group's lock.
    change_count: Mapped[int] = mapped_column("pulse", BigInteger, default=0)
    # The request that made the present links, so that a repeat of it is given the same ones.
    request_id: Mapped[str | None] = mapped_column(index=True, unique=True)


class PlayerRow(Base):
    __tablename__ = "players"
    __table_args__ = (UniqueConstraint("group_id", "name_key"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    group_id: Mapped[int] = _belongs_to("groups")
    name: Mapped[str]
    name_key: Mapped[str]


class GameRow(Base):
    __tablename__ = "games"
    __table_args__ = (
        Index(None, "group_id", "follows"),
        UniqueConstraint("group_id", "number"),
        UniqueConstraint("group_id", "request_id"),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    group_id: Mapped[int] = _belongs_to("groups")
    number: Mapped[int]
    request_id: Mapped[str | None]
    started: Mapped[datetime]
    archived: Mapped[bool]
    players: Mapped[list[int]]
    rules: Mapped[dict[str, Any]]
    version: Mapped[int]
    # The number of the game that this table played before.
    follows: Mapped[int | None]
    draft: Mapped[dict[str, Any]] = mapped_column(default=dict)
    # Only ever grows, so that taps meant for one draft cannot land in the next.
    draft_number: Mapped[int] = mapped_column(server_default="0")
    # Counts every change that the game's phones should hear of.
    change_count: Mapped[int] = mapped_column("pulse", BigInteger, server_default="0", default=0)
    # Random, and new whenever the log or a name changes: the key under which a replay is kept.
    replay_key: Mapped[str] = mapped_column("stamp")
    # These, like the results, follow from the log. They spare lists a replay of every game.
    finished: Mapped[bool]
    rounds: Mapped[int]
    currency: Mapped[str | None]
    decimals: Mapped[int] = mapped_column(server_default="0")
    tab: Mapped[bool]


class EntryRow(Base):
    __tablename__ = "entries"
    __table_args__ = (UniqueConstraint("game_id", "request_id"),)

    game_id: Mapped[int] = _belongs_to("games", primary_key=True)
    position: Mapped[int] = mapped_column(primary_key=True)
    request_id: Mapped[str | None]
    # As in the game file, with player ids for names.
    body: Mapped[dict[str, Any]]
    # The number of the draft that this entry ended, for a phone that still holds that draft.
    ended_draft: Mapped[int | None]


class ResultRow(Base):
    __tablename__ = "results"

    game_id: Mapped[int] = _belongs_to("games", primary_key=True)
    player_id: Mapped[int] = _belongs_to("players", primary_key=True, index=True)
    total: Mapped[int]
    place: Mapped[int]
    rounds: Mapped[int]
    points: Mapped[int]
    downs: Mapped[int]
    rummies: Mapped[int]
    net: Mapped[int] = mapped_column(BigInteger)
    behind: Mapped[int]


class PaymentRow(Base):
    __tablename__ = "payments"
    __table_args__ = (UniqueConstraint("group_id", "request_id"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    group_id: Mapped[int] = _belongs_to("groups")
    request_id: Mapped[str | None]
    payer_id: Mapped[int] = _belongs_to("players", index=True)
    payee_id: Mapped[int] = _belongs_to("players", index=True)
    amount: Mapped[int] = mapped_column(BigInteger)
    currency: Mapped[str | None]
    decimals: Mapped[int] = mapped_column(server_default="0")
    at: Mapped[datetime]
    undone: Mapped[bool] = mapped_column(default=False)
    # On the first payment toward a suggested way of settling up: all of that suggestion, as
    # [payer, payee, amount], so that paying one part does not reshuffle the rest.
    plan: Mapped[list[list[int]] | None] = mapped_column(JSON(none_as_null=True))

    @property
    def unit(self) -> Unit:
        return Unit(self.currency, self.decimals)


class PresetRow(Base):
    __tablename__ = "presets"

    group_id: Mapped[int] = _belongs_to("groups", primary_key=True)
    name_key: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str]
    rules: Mapped[dict[str, Any]]


class ImportRow(Base):
    """An import that is running or has failed."""

    __tablename__ = "imports"

    request_id: Mapped[str] = mapped_column(primary_key=True)
    # The group that it is filling, which nobody may be shown yet.
    group_id: Mapped[int | None] = mapped_column(ForeignKey("groups.id", ondelete="SET NULL"))
    percent: Mapped[int] = mapped_column(default=0)
    heard: Mapped[datetime]
    code: Mapped[str | None]
    fault: Mapped[str | None]
