"""How a house rule is declared. The form, the checks and the reference page all read this."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from babel.numbers import is_currency

from companion.rules.refusal import Refusal
from companion.rules.words import listed, quoted

MOST_SHARES = 5
LARGEST_SHARE = 1_000_000

Kind = Literal["number", "money", "switch", "choice", "currency", "shares"]


@dataclass(frozen=True)
class Rule:
    kind: Kind
    topic: str
    label: str
    help: str
    low: int = 0
    high: int = 0
    # Values with their labels. A number may have them too, where the form offers a list.
    choices: Mapping[Any, str] = field(default_factory=dict)
    # What null means, for a rule that may be left empty.
    empty: str | None = None

    @property
    def values(self) -> str:
        if self.kind == "choice":
            return listed([f'"{value}"' for value in self.choices], "or")
        return {
            "number": f"a whole number from {self.low:,} to {self.high:,}",
            "money": f"whole minor units from {self.low:,} to {self.high:,}",
            "switch": "true or false",
            "currency": "an ISO 4217 code such as GBP",
            "shares": f"one to {MOST_SHARES} whole numbers from 1 to {LARGEST_SHARE:,}",
        }[self.kind]

    def read(self, name: str, given: object) -> object:
        """The value in its clean form, or a Refusal that says what the rule takes."""
        if given is None and self.empty:
            return None
        value = self._clean(given)
        if value is None:
            raise Refusal(
                "bad_rule", f"{self.label} ({name}) takes {self.values}, not {quoted(given)}"
            )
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
