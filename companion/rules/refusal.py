"""The one error that every layer raises for input that it cannot accept."""

from typing import Any


class Refusal(ValueError):
    """A stable code for programs and a sentence for the table."""

    def __init__(
        self, code: str, message: str, *, player: str | None = None, entry: int | None = None
    ) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.player = player
        self.entry = entry

    def about(self, *, player: str | None = None, entry: int | None = None) -> "Refusal":
        """The same refusal, told whose hand or which entry it concerns unless it knows already."""
        return Refusal(
            self.code,
            self.message,
            player=self.player or player,
            entry=entry if self.entry is None else self.entry,
        )

    @property
    def located(self) -> str:
        """The message for a reader who cannot see which hand or entry it points at."""
        where = [f"Entry {self.entry}"] if self.entry else []
        if self.player and self.player not in self.message:
            where.append(self.player)
        return f"{', '.join(where)}: {self.message}" if where else self.message

    def as_json(self) -> dict[str, Any]:
        facts = {
            "code": self.code,
            "message": self.message,
            "entry": self.entry,
            "player": self.player,
        }
        return {"error": {name: fact for name, fact in facts.items() if fact is not None}}


def ask_first(question: str | None, agreed_to: str | None) -> None:
    """Refuses what looks like a slip, until it is sent again with this very question agreed to."""
    if question and question != agreed_to:
        raise Refusal("unsure", question)
