"""The game file and the group file: JSON in, checked games out, and back."""

from collections.abc import Callable, Iterable
from typing import Annotated, Any

from pydantic import AfterValidator, FailFast, Field, StrictBool, StrictInt, TypeAdapter

from companion.game.entries import MOST_PLAYERS, Amount, Entry, Frozen, TaggedEntry, Time
from companion.game.log_limits import require_few_corrections, require_length, require_room
from companion.game.names import Name
from companion.game.replay import Game
from companion.rules.fact import Fact
from companion.rules.house_rules import CLASSIC, RULES, HouseRules
from companion.rules.refusal import Refusal
from companion.rules.units import MOST_DECIMALS
from companion.rules.validation import validated

FORMAT = 1
# Describing every fault in a long list would take far more memory than the list.
_FIRST_FAULT = FailFast()


class GameFile(Frozen):
    format: StrictInt
    players: Annotated[tuple[Name, ...], Field(max_length=MOST_PLAYERS), _FIRST_FAULT]
    rules: HouseRules = CLASSIC
    log: Annotated[tuple[TaggedEntry, ...], _FIRST_FAULT] = ()
    started: Time | None = None
    archived: StrictBool = False

    def play(self, report: Callable[[float], None] = lambda part: None) -> Game:
        """Check each entry against the game as it stood when the entry was made."""
        require_room(self.log)
        require_few_corrections(self.log)
        game = Game.start(self.players, self.rules)
        for entry in self.log:
            game = game.record(entry)
            report(game.version / len(self.log))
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
    players: Annotated[tuple[Name, ...], _FIRST_FAULT] = ()
    presets: dict[Name, HouseRules] = Field(default_factory=dict)
    payments: Annotated[tuple[PaymentRecord, ...], _FIRST_FAULT] = ()
    # Each is a game file, read on its own so that a fault can name the game.
    games: tuple[Any, ...]


_GAME_FILE, _GROUP_FILE = TypeAdapter(GameFile), TypeAdapter(GroupFile)


def read_game_file(data: Any) -> GameFile:
    _check_format(data)
    if "games" in data:
        raise Refusal("malformed", Fact("one_game_needed"))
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
        raise Refusal("newer_format", Fact("newer_format", found=version, known=FORMAT))
    if version != FORMAT:
        raise Refusal("malformed", Fact("not_a_game_file", known=FORMAT))


def game_as_json(players: Iterable[str], rules: HouseRules, log: Iterable[Entry]) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "players": list(players),
        "rules": rules.as_json(),
        "log": [entry.as_json() for entry in log],
    }
