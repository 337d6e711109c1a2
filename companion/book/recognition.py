"""Knowing a game by what it says, when it has no id or one that was worked out from it.

docs/the-book.md has the signs in words.
"""

from collections import defaultdict
from collections.abc import Callable, Container, Hashable, Iterator, Sequence
from dataclasses import replace
from datetime import date, datetime, time
from itertools import chain, islice
from typing import NamedTuple

from companion.book.copies import Copy, Person, seats_in_common
from companion.book.group_file import Arrival
from companion.book.ids import are_numbered_apart, is_undated, is_worked_out
from companion.game.names import shared_start

# Of those that are alike in all that is quick to look up, only so many are compared.
MOST_COMPARED = 50
_Test = Callable[[Copy, Copy], bool]


class _Sign(NamedTuple):
    # Equal for two copies that may be one game, or None if this sign cannot tell.
    key: Callable[[Copy], Hashable]
    fits: _Test
    # What the arrival becomes, given the group's copy.
    then: Callable[[Copy, Arrival], Arrival]
    by_start: bool = True


class Recognition:
    def __init__(self, person: Person, played: Callable[[Copy], date], now: datetime) -> None:
        self._person, self._played, self._now = person, played, now

    def of(
        self, games: Sequence[Arrival], unnamed: Sequence[Copy], *, whole: bool
    ) -> list[Arrival]:
        """The games, each told which it is of those in the group that the file does not name."""
        found, free = list(games), {copy.id: copy for copy in unnamed}
        players, same = self._players, _as_a_copy
        for sign in (
            _Sign(lambda copy: (players(copy), copy.story), _always, same),
            _Sign(lambda copy: (players(copy), copy.story[:2]), _one_leads_on, same),
            _Sign(self._finish, _one_adds_only_detail, _the_fuller, by_start=False),
            _Sign(lambda copy: (players(copy), copy.story[:2]), _always, same),
            _Sign(_first_entry, self._share_a_player, same),
            _Sign(lambda copy: (players(copy), copy.story[0]), _began_together, same),
            _Sign(self._finish, _both_bare, same, by_start=False),
        ):
            _match(found, free, sign, whole=whole)
        # A spreadsheet that has come before, with a figure, a name or a date mended since.
        if any(game.known_as for game in found) and not any(game.has_id for game in found):
            for sign in (
                _Sign(self._day_and_table, _both_bare, same, by_start=False),
                _Sign(self._day_and_figures, self._differ_by_a_name, same, by_start=False),
                _Sign(self._totals, _both_from_files, self._redated, by_start=False),
            ):
                _match(found, free, sign, whole=whole)
        return found

    def _players(self, copy: Copy) -> tuple[str, ...]:
        return tuple(map(self._person, copy.seats[: copy.opening]))

    def _day(self, copy: Copy) -> date | None:
        return None if is_undated(copy.id) and not copy.day else self._played(copy)

    def _ranks(self, copy: Copy) -> frozenset[tuple[str, int, int]]:
        results = copy.outcome.results.items() if copy.outcome and copy.outcome.finished else ()
        return frozenset((self._person(copy.seats[n]), r.place, r.total) for n, r in results)

    def _finish(self, copy: Copy) -> Hashable:
        return (self._day(copy), ranks) if (ranks := self._ranks(copy)) else None

    def _day_and_table(self, copy: Copy) -> Hashable:
        return (copy.day, frozenset(self._players(copy))) if copy.day else None

    def _day_and_figures(self, copy: Copy) -> Hashable:
        totals = self._totals(copy) and sorted(total for *_, total in self._ranks(copy))
        return (copy.day, *totals) if copy.day and totals else None

    def _totals(self, copy: Copy) -> frozenset[tuple[str, int, int]] | None:
        """Places alone are too often alike to tell by."""
        return self._ranks(copy) if copy.outcome and copy.outcome.has_totals else None

    def _share_a_player(self, ours: Copy, theirs: Copy) -> bool:
        return bool({*self._players(ours)} & {*self._players(theirs)})

    def _differ_by_a_name(self, ours: Copy, theirs: Copy) -> bool:
        return _both_bare(ours, theirs) and len(self._ranks(ours) - self._ranks(theirs)) == 1

    def _redated(self, ours: Copy, game: Arrival) -> Arrival:
        return game._replace(copies=[ours.set(self._now, day=game.copies[0].day)], known_as=ours.id)

    def old_names(
        self, games: Sequence[Arrival], ours: Sequence[Copy], new: Container[str]
    ) -> Iterator[tuple[str, str]]:
        """Each `new` regular who sits where the group's copy of the game has somebody else."""
        by_start = {(each.started, _first_entry(each)): each for each in ours}
        in_the_file = {self._person(id_) for game in games for id_ in game.copies[0].seats}
        for theirs in (game.copies[0] for game in games if _first_entry(game.copies[0])):
            known = by_start.get((theirs.started, _first_entry(theirs)))
            if known and self._share_a_player(known, theirs):
                for seat in seats_in_common(theirs, known):
                    today = self._person(known.seats[seat])
                    if theirs.seats[seat] in new and today not in in_the_file:
                        yield theirs.seats[seat], today


def _match(found: list[Arrival], free: dict[str, Copy], sign: _Sign, *, whole: bool) -> None:
    if not free or all(game.known_as for game in found):
        return
    shelves: dict[Hashable, dict[str, Copy]] = defaultdict(dict)
    for ours in free.values():
        if key := sign.key(ours):
            for start in ("any", "undated" if is_undated(ours.id) else ours.started):
                shelves[key, start][ours.id] = ours
    for place, game in enumerate(found):
        theirs = game.copies[0]
        if game.known_as or not (key := sign.key(theirs)):
            continue
        starts = (
            ["any"] if is_undated(theirs.id) or not sign.by_start else [theirs.started, "undated"]
        )
        alike = chain(*(shelves[key, start].values() for start in starts))
        fitting = [
            ours
            for ours in islice((each for each in alike if each.id in free), MOST_COMPARED)
            if _may_be_one(ours, game, whole=whole) and sign.fits(ours, theirs)
        ]
        if fitting:
            ours = max(fitting, key=lambda each: shared_start(each.story, theirs.story))
            del free[ours.id]
            found[place] = sign.then(ours, game)


def _may_be_one(ours: Copy, game: Arrival, *, whole: bool) -> bool:
    theirs = game.copies[0]
    # Results are too often alike to be known without their dates.
    if is_undated(ours.id) != is_undated(theirs.id) and (ours.is_bare or theirs.is_bare):
        return False
    if not game.has_id:
        return True
    if are_numbered_apart(ours.id, theirs.id) or not any(map(is_worked_out, (ours.id, theirs.id))):
        return False
    undated = is_undated(ours.id) or is_undated(theirs.id)
    # A game file cannot show that its game is not one more of the same.
    if not whole:
        return not (undated or theirs.is_bare or ours.is_bare)
    return not undated or bool(ours.log and theirs.log)


def _first(*ids: str) -> str:
    """Both books keep the same one of a game's two ids."""
    return min(ids, key=lambda id_: (is_worked_out(id_), id_))


def _first_entry(copy: Copy) -> Hashable:
    made = copy.log[0].body.get("at") if copy.log else None
    return (made, copy.story[:2]) if made else None


def _always(_ours: Copy, _theirs: Copy) -> bool:
    return True


def _one_leads_on(ours: Copy, theirs: Copy) -> bool:
    return shared_start(ours.story, theirs.story) == min(len(ours.story), len(theirs.story))


def _began_together(ours: Copy, theirs: Copy) -> bool:
    """One table cannot start two games in the same second, though it can on the same day."""
    dated = not (is_undated(ours.id) or is_undated(theirs.id))
    to_the_second = dated and ours.started == theirs.started and ours.started.time() != time()
    return to_the_second or _one_leads_on(ours, theirs)


def _both_bare(ours: Copy, theirs: Copy) -> bool:
    return ours.is_bare and theirs.is_bare


def _both_from_files(ours: Copy, theirs: Copy) -> bool:
    return _both_bare(ours, theirs) and is_worked_out(ours.id) and bool(theirs.day)


def _money(copy: Copy) -> list[tuple[int, int, object]]:
    outcome = copy.outcome
    results = outcome.results.values() if outcome else ()
    return sorted((r.place, r.net, outcome and outcome.unit) for r in results if r.net)


def _one_adds_only_detail(ours: Copy, theirs: Copy) -> bool:
    """Two results with different money are for the players to choose between."""
    if _both_bare(ours, theirs):
        return _money(ours) == _money(theirs) or not (_money(ours) and _money(theirs))
    return ours.is_bare or theirs.is_bare


def _as_a_copy(ours: Copy, game: Arrival) -> Arrival:
    kept = _first(ours.id, game.copies[0].id) if game.has_id else ours.id
    return game._replace(copies=[replace(c, id=kept) for c in game.copies], known_as=ours.id)


def _the_fuller(ours: Copy, game: Arrival) -> Arrival:
    def fullness(copy: Copy) -> tuple[bool, bool]:
        return not copy.is_bare, bool(_money(copy))

    theirs = game.copies[0]
    wins_a_tie = game.has_id and _first(ours.id, theirs.id) == theirs.id
    if (fullness(theirs), wins_a_tie) > (fullness(ours), False):
        return game._replace(known_as=ours.id, supersedes=True)
    return game._replace(copies=[ours], known_as=ours.id)


def as_we_know_it(theirs: Copy, ours: Copy, person: Person) -> Copy:
    """A copy that came without ids brings none for what the group has, nor a time of starting."""
    pairs = zip(ours.seats, theirs.seats, strict=False)
    seats = [mine if person(mine) == person(named) else named for mine, named in pairs]
    same = max(0, shared_start(ours.story, theirs.story) - 1)
    return replace(
        theirs,
        started=ours.started,
        seats=(*seats, *theirs.seats[len(seats) :]),
        log=(*ours.log[:same], *theirs.log[same:]),
    )
