"""The entries of a game's log, exactly as the game file holds them."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StrictBool,
    StrictInt,
    TypeAdapter,
)

from companion.game.names import Name, name_key
from companion.rules.fact import Fact
from companion.rules.hand import Hand
from companion.rules.house_rules import read_rules
from companion.rules.refusal import Refusal
from companion.rules.validation import validated

MOST_PLAYERS = 60
LARGEST_AMOUNT = 10**15


def require_seats(players: int) -> None:
    if players > MOST_PLAYERS:
        raise Refusal("too_many_players", Fact("too_many_seats", most=MOST_PLAYERS))


def _read_time(time: datetime) -> datetime:
    if not 1970 < time.year < 3000:
        raise Refusal("malformed", Fact("unlikely_year", year=time.year))
    return time if time.tzinfo else time.replace(tzinfo=UTC)


def _each_player_once(by_player: object) -> object:
    # Checked before the names are cleaned, when "Sam " would silently replace "Sam".
    if isinstance(by_player, dict):
        require_seats(len(by_player))
        if len({name_key(str(name)) for name in by_player}) < len(by_player):
            raise Refusal("same_name", Fact("player_named_twice"))
    return by_player


def _plain_type(entry: object) -> object:
    if isinstance(entry, dict) and isinstance(entry.get("type"), str):
        return entry | {"type": name_key(entry["type"])}
    return entry


Time = Annotated[datetime, AfterValidator(_read_time)]
Amount = Annotated[StrictInt, Field(ge=0, le=LARGEST_AMOUNT)]
_BY_TYPE, _IN_ANY_CASE = Field(discriminator="type"), BeforeValidator(_plain_type)
_ONCE = BeforeValidator(_each_player_once)


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class _Entry(Frozen):
    at: Time | None = None
    by: Name | None = None

    def renamed(self, rename: Callable[[str], str]) -> Self:
        """The same entry with every player's name put through `rename`."""
        changes: dict[str, object] = {}
        for field, value in self:
            if value is None:
                continue
            if field in ("by", "down", "player", "after", "dealer"):
                changes[field] = rename(value)
            elif field in ("hands", "shares"):
                changes[field] = {rename(name): each for name, each in value.items()}
            elif field == "order":
                changes[field] = tuple(map(rename, value))
            elif field == "replacement":
                changes[field] = value.renamed(rename)
        return self.model_copy(update=changes)

    def unsigned(self) -> Self:
        return self.model_copy(update={"at": None, "by": None})

    def as_json(self) -> dict[str, Any]:
        data = self.model_dump(mode="json", by_alias=True, exclude_none=True)
        return {"type": data.pop("type"), **data}


class Round(_Entry):
    type: Literal["round"] = "round"
    down: Name | None = None
    hands: Annotated[dict[Name, Hand], _ONCE]

    def as_json(self) -> dict[str, Any]:
        return {"type": self.type, "down": None} | super().as_json()


class FalseCall(_Entry):
    type: Literal["false_call"] = "false_call"
    player: Name


class BuyBack(_Entry):
    type: Literal["buy_back"] = "buy_back"
    player: Name


class Join(_Entry):
    type: Literal["join"] = "join"
    player: Name
    after: Name | None = None


class Retire(_Entry):
    type: Literal["retire"] = "retire"
    player: Name


class Seats(_Entry):
    type: Literal["seats"] = "seats"
    order: Annotated[tuple[Name, ...], Field(max_length=MOST_PLAYERS, fail_fast=True)] | None = None
    dealer: Name | None = None


class RuleChange(_Entry):
    type: Literal["rules"] = "rules"
    changes: Annotated[dict[str, Any], AfterValidator(read_rules)]


class Stop(_Entry):
    type: Literal["stop"] = "stop"
    shares: Annotated[dict[Name, Amount], _ONCE] | None = None
    # How the shares were worked out, so that a correction can work them out again.
    split: Literal["fair", "equal"] | None = None


Action = Round | FalseCall | BuyBack | Join | Retire | Seats | RuleChange | Stop


class Correction(_Entry):
    model_config = ConfigDict(validate_by_name=True)

    type: Literal["correction"] = "correction"
    entry: StrictInt
    replacement: Annotated[Action, _BY_TYPE, _IN_ANY_CASE] | None = Field(alias="with")
    # Marks the work of Undo, so that the next Undo goes further back instead of redoing.
    undo: StrictBool | None = None
    # Marks one that was made in the same action as the entry before it, and is undone with it.
    follows: StrictBool | None = None

    @classmethod
    def of(cls, position: int, replacement: Action | None, **marks: bool) -> Self:
        return cls.model_validate({"entry": position, "with": replacement, **marks})

    def as_json(self) -> dict[str, Any]:
        return super().as_json() | {"with": self.replacement and self.replacement.as_json()}


Entry = Action | Correction
TaggedEntry = Annotated[Entry, _BY_TYPE, _IN_ANY_CASE]
_ENTRY: TypeAdapter[Entry] = TypeAdapter(TaggedEntry)


def read_entry(data: object) -> Entry:
    return validated(_ENTRY, data)
