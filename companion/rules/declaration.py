"""How a house rule is declared. The form, the checks and the reference page all read this."""

from dataclasses import dataclass
from typing import Literal

from babel.numbers import is_currency

from companion.rules.fact import Fact
from companion.rules.refusal import Refusal

MOST_SHARES = 5
LARGEST_SHARE = 1_000_000

Kind = Literal["number", "money", "switch", "choice", "currency", "shares"]
Topic = Literal["game", "cards", "melds", "counting", "rummy", "out", "money"]


@dataclass(frozen=True)
class Rule:
    kind: Kind
    topic: Topic
    low: int = 0
    high: int = 0
    choices: tuple[str, ...] = ()
    may_be_empty: bool = False

    def read(self, name: str, given: object) -> object:
        """The value in its clean form, or a Refusal that says what the rule takes."""
        if given is None and self.may_be_empty:
            return None
        value = self._clean(given)
        if value is None:
            raise Refusal("bad_rule", Fact("bad_rule_value", rule=name, given=given))
        return value

    def _clean(self, given: object) -> object:
        match self.kind, given:
            case "switch", bool():
                return given
            case "number" | "money", _:
                return given if _within(given, self.low, self.high) else None
            case "choice", str() | int():
                spelt = str(given).strip().casefold()
                return next((value for value in self.choices if value.casefold() == spelt), None)
            case "currency", str(code):
                return code.strip().upper() if is_currency(code.strip().upper()) else None
            case "shares", [*shares] if 1 <= len(shares) <= MOST_SHARES:
                fit = all(_within(share, 1, LARGEST_SHARE) for share in shares)
                return tuple(shares) if fit else None
        return None


def _within(given: object, low: int, high: int) -> bool:
    return type(given) is int and low <= given <= high
