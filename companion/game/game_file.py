"""The game file and the group file: JSON in, checked games out, and back."""

import json
from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import AfterValidator, Field, StrictBool, StrictInt, TypeAdapter

from companion.game.entries import MOST_PLAYERS, Amount, Entry, Frozen, TaggedEntry, Time
from companion.game.log_limits import require_few_corrections, require_length, require_room
from companion.game.names import Name
from companion.game.replay import Game
from companion.rules.house_rules import CLASSIC, RULES, HouseRules
from companion.rules.refusal import Refusal
from companion.rules.units import MOST_DECIMALS
from companion.rules.validation import validated
from companion.rules.words import quoted

FORMAT = 1
DEEPEST = 12


class GameFile(Frozen):
    format: StrictInt
    players: Annotated[tuple[Name, ...], Field(max_length=MOST_PLAYERS)]
    rules: HouseRules = CLASSIC
    log: tuple[TaggedEntry, ...] = ()
    started: Time | None = None
    archived: StrictBool = False

    def play(self) -> Game:
        """Check each entry against the game as it stood when the entry was made."""
        require_room(self.log)
        require_few_corrections(self.log)
        game = Game.start(self.players, self.rules)
        for entry in self.log:
            game = game.record(entry)
        return game


class PaymentRecord(Frozen):
    payer: Name = Field(alias="from")
    payee: Name = Field(alias="to")
    amount: Annotated[Amount, Field(gt=0)]
    currency: Annotated[Any, AfterValidator(lambda c: RULES["currency"].read("currency", c))]
    decimals: Annotated[StrictInt, Field(ge=0, le=MOST_DECIMALS)] | None = None
    at: Time
    undone: StrictBool = False


class GroupFile(Frozen):
    format: StrictInt
    name: Name | None = None
    players: tuple[Name, ...] = ()
    presets: dict[Name, HouseRules] = Field(default_factory=dict)
    payments: tuple[PaymentRecord, ...] = ()
    # Each is a game file, read on its own so that a fault can name the game.
    games: tuple[Any, ...]


_GAME_FILE, _GROUP_FILE = TypeAdapter(GameFile), TypeAdapter(GroupFile)


def read_json(raw: bytes) -> Any:
    too_deep = Refusal("too_deep", f"The JSON is nested more than {DEEPEST} deep")
    try:
        data = json.loads(raw, object_pairs_hook=_without_repeats)
    except RecursionError:
        raise too_deep from None
    except Refusal:
        raise
    except ValueError as error:
        raise Refusal("bad_json", f"That is not JSON in UTF-8: {error}") from None
    level = [data]
    for _ in range(DEEPEST):
        level = [
            inner
            for outer in level
            if isinstance(outer, dict | list)
            for inner in (outer.values() if isinstance(outer, dict) else outer)
        ]
    if level:
        raise too_deep
    return data


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = dict(pairs)
    if len(data) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise Refusal("malformed", f"{quoted(key)} is given twice in one object")
    return data


def is_group_file(data: object) -> bool:
    return isinstance(data, dict) and "games" in data


def read_game_file(data: Any) -> GameFile:
    _check_format(data)
    if is_group_file(data):
        raise Refusal("malformed", "This file holds a whole group, and one game is needed here")
    if isinstance(data.get("log"), list):
        require_length(len(data["log"]))
    return validated(_GAME_FILE, data)


def read_group_file(data: Any) -> GroupFile:
    _check_format(data)
    return validated(_GROUP_FILE, data)


def _check_format(data: object) -> None:
    """Checked first, as a newer format may differ in any other way."""
    version = data.get("format") if isinstance(data, dict) else None
    if type(version) is int and version > FORMAT:
        raise Refusal(
            "newer_format",
            f"The file is in format {version}, and this Rummy Companion reads format {FORMAT}: "
            "upgrade it to open the file",
        )
    if version != FORMAT:
        raise Refusal("malformed", f'A game file is a JSON object with "format": {FORMAT}')


def game_as_json(players: Iterable[str], rules: HouseRules, log: Iterable[Entry]) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "players": list(players),
        "rules": rules.as_json(),
        "log": [entry.as_json() for entry in log],
    }
