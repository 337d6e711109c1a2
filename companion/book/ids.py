"""Ids for what came without one.

They are worked out from the content, so two copies of a group give one thing the same id. Stored
ids were made this way, so none of these may change.
"""

import hashlib
import json
from collections import defaultdict
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from datetime import datetime
from itertools import count
from typing import Any

from companion.game.names import name_key
from companion.rules.house_rules import CLASSIC, HouseRules

# None of these changes what an entry says. Format 1's release wrote no decimals.
_ASIDES = ("id", "at", "by", "decimals")


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:16]


def _nth(first: str, alike_before: int) -> str:
    return digest(first, alike_before) if alike_before else first


def numbering() -> Callable[[str], str]:
    """Gives each of several that are alike, as two games can be, an id of its own."""
    alike: dict[str, Iterator[int]] = defaultdict(count)
    return lambda first: _nth(first, next(alike[first]))


def next_free(first: str, taken: Container[str]) -> str:
    return next(id_ for n in count() if (id_ := _nth(first, n)) not in taken)


def gist(entry: Mapping[str, Any]) -> str:
    """Equal for entries that say the same, whoever made them and when."""
    return digest(_without_asides(entry))


def _without_asides(entry: Mapping[str, Any]) -> dict[str, Any]:
    return {
        field: _without_asides(value) if field in ("with", "changes") and value else value
        for field, value in entry.items()
        if field not in _ASIDES
    }


def regular_id(group_id: str, name: str) -> str:
    return digest(group_id, name_key(name))


def opening_gist(players: int, rules: HouseRules) -> str:
    """Rules at their defaults are left out, so that a rule that is added later changes nothing."""
    return digest(players, rules.differences(CLASSIC) | {"decimals": None})


def game_id(
    started: datetime | None, players: Sequence[str], rules: HouseRules, gists: Sequence[str]
) -> str:
    """A game that has a start keeps its id as it goes on."""
    table = [name_key(name) for name in players], opening_gist(len(players), rules)
    return digest(started.timestamp(), table, gists[:1]) if started else digest(table, gists)


def payment_id(at: datetime, payer: str, payee: str, amount: int, currency: str | None) -> str:
    return digest(at.timestamp(), name_key(payer), name_key(payee), amount, currency)


def entry_id(game: str, position: int, its_gist: str) -> str:
    return digest(game, position, its_gist)
