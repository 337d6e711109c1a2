"""Fields of which the later change wins. A record's `changed` says when each was last changed."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from typing import Any, Self

NEVER = datetime(2000, 1, 1, tzinfo=UTC)
Changed = Mapping[str, datetime]


def with_times(changed: Changed, *fields: str, now: datetime = NEVER) -> dict[str, datetime]:
    """A change is later than the one that it replaces, even if this machine's clock is slow."""
    moment = timedelta(microseconds=1)
    return {**changed, **{name: max(now, changed.get(name, NEVER) + moment) for name in fields}}


def latest(ours: Changed, theirs: Changed) -> dict[str, datetime]:
    return {
        name: max(ours.get(name, NEVER), theirs.get(name, NEVER))
        for name in sorted({*ours, *theirs})
    }


@dataclass(frozen=True, kw_only=True)
class Record:
    changed: Changed = field(default_factory=dict)

    def when(self, name: str) -> datetime:
        return self.changed.get(name, NEVER)

    def set(self, now: datetime = NEVER, **values: Any) -> Self:
        return replace(self, changed=with_times(self.changed, *values, now=now), **values)

    def with_later(self, other: Self, *names: str) -> Self:
        """Changes made at one moment are told apart by value, so both copies choose alike."""

        def lateness(record: Self, name: str) -> tuple[datetime, bool, str]:
            value = getattr(record, name)
            return record.when(name), bool(value), str(value)

        newer = [name for name in names if lateness(other, name) > lateness(self, name)]
        if not newer:
            return self
        times = {name: other.when(name) for name in newer if name in other.changed}
        values = {name: getattr(other, name) for name in newer}
        return replace(self, changed=latest(self.changed, times), **values)
