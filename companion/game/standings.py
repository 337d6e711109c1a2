"""Standings and records over many games."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from companion.game.player_results import Result
from companion.rules.units import Unit


class Summary(NamedTuple):
    number: int
    started: datetime
    finished: bool
    rounds: int
    unit: Unit
    # In order of place.
    results: dict[str, Result]

    @property
    def winners(self) -> list[str]:
        return [name for name, result in self.results.items() if result.place == 1]


@dataclass
class Career:
    name: str
    games: list[Result] = field(default_factory=list)
    net: Counter[Unit] = field(default_factory=Counter)

    @property
    def won(self) -> int:
        return sum(game.place == 1 for game in self.games)

    @property
    def average_place(self) -> float:
        return sum(game.place for game in self.games) / len(self.games)

    @property
    def points_a_round(self) -> float:
        return sum(game.points for game in self.games) / max(1, sum(g.rounds for g in self.games))


def careers(games: Sequence[Summary]) -> list[Career]:
    """Most wins first, then the better average place."""
    found: dict[str, Career] = {}
    for game in games:
        for name, result in game.results.items():
            career = found.get(name) or found.setdefault(name, Career(name))
            career.games.append(result)
            career.net[game.unit] += result.net
    return sorted(found.values(), key=lambda career: (-career.won, career.average_place))


def units(games: Sequence[Summary]) -> list[Unit]:
    moved = (game for game in games if any(result.net for result in game.results.values()))
    return list(dict.fromkeys(game.unit for game in moved))


def longest_game(games: Sequence[Summary]) -> Summary | None:
    return max(games, key=lambda game: game.rounds, default=None)


def biggest_comeback(games: Sequence[Summary]) -> tuple[Summary, str] | None:
    """The game whose winner was once furthest behind."""
    wins = [(game, name) for game in games for name in game.winners if game.results[name].behind]
    return max(wins, key=lambda win: win[0].results[win[1]].behind, default=None)
