"""What the engine has to say, without words. `companion.words` makes the sentence."""

import hashlib
from dataclasses import dataclass
from typing import Any


@dataclass(init=False)
class Fact:
    """The code names a function in `companion.words.facts`, and the values are its arguments."""

    code: str
    values: dict[str, Any]

    def __init__(self, code: str, /, **values: Any) -> None:
        self.code, self.values = code, values

    def adding(self, **values: Any) -> "Fact":
        return Fact(self.code, **self.values, **values)

    def names(self, player: str) -> bool:
        """Whether it, or a fact within it, has this as its `player` or among its `players`."""
        within = (value for value in self.values.values() if isinstance(value, Fact))
        named = [self.values.get("player"), *self.values.get("players", ())]
        return player in named or any(fact.names(player) for fact in within)

    @property
    def fingerprint(self) -> str:
        """Lets a form say which fact it showed, in whatever language."""
        return hashlib.sha256(ascii(self).encode()).hexdigest()[:16]
