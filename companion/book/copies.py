"""A game as it travels, and merging two books' copies of one game.

Its log names players by the number of their seat, so that it reads the same whoever they are.
A game has one copy, or more if it has gone more than one way. The first is the one that counts.
"""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from functools import cached_property, reduce
from typing import Any, NamedTuple, Self

from companion.book.ids import digest, gist, opening_gist
from companion.book.later_wins import Record, latest
from companion.game.entries import Entry, read_entry
from companion.game.names import shared_start
from companion.game.player_results import Result, results
from companion.game.replay import Game
from companion.rules.fact import Fact
from companion.rules.house_rules import HouseRules
from companion.rules.refusal import Refusal
from companion.rules.units import Unit

MOST_COPIES = 10
# Gives the id of the person whom a regular's id stands for.
Person = Callable[[str], str]


class Outcome(NamedTuple):
    """All that follows from a log, which lists of games need without a replay."""

    finished: bool
    decided: bool
    has_totals: bool
    rounds: int
    unit: Unit
    tab: bool
    game: str
    results: dict[int, Result]

    @classmethod
    def of(cls, game: Game) -> Self:
        table, seats = game.table, game.everyone_named()
        return cls(
            table.finished,
            table.decided,
            table.has_totals,
            table.rounds,
            table.rules.unit,
            table.rules.tab,
            table.rules.game,
            {seats.index(name): result for name, result in results(game).items()},
        )


class Line(NamedTuple):
    """An entry. It is kept as text, as a large group's would not fit in memory otherwise."""

    text: str
    gist: str

    @classmethod
    def of(cls, body: Mapping[str, Any]) -> Self:
        return cls(json.dumps({"id": body["id"], **body}, separators=(",", ":")), gist(body))

    @property
    def body(self) -> dict[str, Any]:
        body: dict[str, Any] = json.loads(self.text)
        return body


def by_seat(entries: Iterable[Entry], names: Sequence[str]) -> list[dict[str, Any]]:
    return [entry.renamed(lambda name: str(names.index(name))).as_json() for entry in entries]


def by_name(
    bodies: Iterable[Mapping[str, Any]], names: Sequence[str], rules: HouseRules
) -> list[Entry]:
    entries = (read_entry(body, rules.variant) for body in bodies)
    return [entry.renamed(lambda seat: names[int(seat)]) for entry in entries]


def seat_field(seat: int) -> str:
    """In `changed`, when this seat was last given to another regular."""
    return f"seat-{seat + 1}"


@dataclass(frozen=True)
class Copy(Record):
    id: str
    started: datetime
    day: date | None
    archived: bool
    # The regulars who began the game, and then any latecomers.
    seats: tuple[str, ...]
    opening: int
    rules: HouseRules
    log: tuple[Line, ...]
    # The players have chosen another copy over this log, exactly as it is.
    set_aside: bool = False
    outcome: Outcome | None = field(default=None, compare=False)

    @cached_property
    def story(self) -> tuple[str, ...]:
        """How it began, and then what each entry says."""
        return opening_gist(self.opening, self.rules), *(line.gist for line in self.log)

    @property
    def is_bare(self) -> bool:
        """Whether it came as a result, with no rounds."""
        return bool(self.log) and self.log[0].body["type"] == "result"

    @property
    def seated(self) -> Sequence[str]:
        """Without any latecomer whose arrival was undone."""
        return [self.seats[seat] for seat in self.outcome.results] if self.outcome else self.seats

    def replay(self, names: Sequence[str]) -> Game:
        log = by_name((line.body for line in self.log), names, self.rules)
        return Game.replay(names[: self.opening], self.rules, log)


def require_few_copies(copies: Sequence[Copy]) -> None:
    if len(copies) > MOST_COPIES:
        raise Refusal("group_full", Fact("too_many_copies", most=MOST_COPIES))


def is_in_question(copies: Sequence[Copy]) -> bool:
    return len(copies) > 1 and sum(not each.set_aside for each in copies) != 1


def merged(ours: Sequence[Copy], theirs: Sequence[Copy], person: Person) -> list[Copy]:
    """Every way that the game has gone, as far as anyone has it. Ours first, unless set aside."""
    everyone = [*ours, *theirs]
    kept: list[Copy] = []
    for copy in everyone:
        if not any(len(o.log) > len(copy.log) and leads_to(copy, o, person) for o in everyone):
            earlier = [other for other in everyone if leads_to(other, copy, person)]
            if not any(leads_to(copy, known, person) for known in kept):
                kept.append(reduce(_taking_in, earlier, copy))
    if len(kept) > 1:
        kept = [reduce(_with_seats_given_in, kept, copy) for copy in kept]
    kept.sort(key=lambda copy: (copy.set_aside, not leads_to(everyone[0], copy, person)))
    started = min(each.started for each in everyone)
    marks = reduce(lambda one, other: one.with_later(other, "day", "archived"), everyone)
    return [replace(copy.with_later(marks, "day", "archived"), started=started) for copy in kept]


def leads_to(early: Copy, late: Copy, person: Person) -> bool:
    """Whether the later is the same game so far, between the same people or their stand-ins."""
    if early is late:
        return True
    if early.story != late.story[: len(early.log) + 1]:
        return False
    for seat, (one, other) in enumerate(zip(early.seats, late.seats, strict=False)):
        given_since = early.when(seat_field(seat)) != late.when(seat_field(seat))
        if not given_since and person(one) != person(other):
            return False
    return len(set(_seats(late, early))) == len(late.seats)


def _seats(late: Copy, early: Copy) -> tuple[str, ...]:
    def holder(seat: int) -> str:
        claims = sorted((late, early), key=lambda copy: copy.seats[seat])
        return max(claims, key=lambda copy: copy.when(seat_field(seat))).seats[seat]

    return *map(holder, range(len(early.seats))), *late.seats[len(early.seats) :]


def _taking_in(late: Copy, early: Copy) -> Copy:
    given = {name: at for name, at in early.changed.items() if name.startswith("seat-")}
    log = *map(_first_made, late.log, early.log), *late.log[len(early.log) :]
    both = replace(late, seats=_seats(late, early), log=log, changed=latest(late.changed, given))
    if len(early.log) < len(late.log):
        return both
    return replace(both.with_later(early, "set_aside"), outcome=late.outcome or early.outcome)


def seats_in_common(copy: Copy, other: Copy) -> set[int]:
    """Those that were taken before the two parted."""
    agreed = shared_start(copy.story, other.story)
    said = [line.body.get("with") or line.body for line in copy.log[: max(0, agreed - 1)]]
    latecomers = {int(each["player"]) for each in said if each["type"] == "join"}
    return {*range(copy.opening), *latecomers} if agreed else set()


def _with_seats_given_in(copy: Copy, other: Copy) -> Copy:
    """A seat that two copies have in common is one seat, whichever gives it away."""
    seats, given = list(copy.seats), {}
    for seat in seats_in_common(copy, other):
        if other.when(name := seat_field(seat)) > copy.when(name):
            seats[seat], given[name] = other.seats[seat], other.when(name)
    if len(set(seats)) < len(seats):
        return copy
    return replace(copy, seats=tuple(seats), changed=latest(copy.changed, given))


def _first_made(one: Line, other: Line) -> Line:
    """Of one round that was entered on both copies, both keep the same record."""

    def order(line: Line) -> tuple[object, ...]:
        body = line.body
        return "at" not in body, body.get("at", ""), line.text

    return one if one == other else min(one, other, key=order)


def chosen(copies: Sequence[Copy], choice: int, now: datetime) -> list[Copy]:
    others = [each.set(now, set_aside=True) for n, each in enumerate(copies) if n != choice]
    return [copies[choice].set(now, set_aside=False), *others]


def id_if_separate(copy: Copy) -> str:
    return digest(copy.id, copy.story, copy.seats)


def as_separate_games(copies: Sequence[Copy], now: datetime) -> list[list[Copy]]:
    """Books that both decide so leave the id with the same copy, and give the rest the same ids."""
    candidates = [each for each in copies if not each.set_aside] or copies
    first, *others = sorted(candidates, key=lambda copy: (copy.story, copy.seats))
    apart = [[replace(c, id=id_if_separate(c), set_aside=False)] for c in others]
    return [chosen(copies, copies.index(first), now), *apart]
