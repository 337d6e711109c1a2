"""Knowing the people and the games of a file that gives them no ids."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace
from datetime import date, datetime

from companion.book.copies import Copy, Person
from companion.book.group_file import Arrival, Book, bare
from companion.book.people import People, called, newcomer, person
from companion.game.names import shared_start
from companion.rules.fact import Fact
from companion.rules.refusal import Refusal

# Of games that are alike in all that is quick to look up, only so many are compared.
_MOST_COMPARED = 50
_Key = Callable[[Copy], Hashable]


def table_mates(book: Book) -> dict[str, set[str]]:
    others: dict[str, set[str]] = defaultdict(set)
    for table in {frozenset(copy.seats) for game in book.games for copy in game.copies}:
        for each in table:
            others[each] |= table
    return others


def match_names(
    book: Book, known: People, group_id: str, answers: Mapping[str, str], now: datetime
) -> tuple[People, dict[str, str]]:
    """The people with any newcomers, and the id for each bare name.

    An answer is the name of a regular, or is empty for somebody new. The name is joined to that
    regular, so that the next file is read the same way, and a wrong answer can be undone.
    """
    people, who = dict(known), dict[str, str]()
    others = table_mates(book)
    spellings = {bare(each.name) for each in known.values()}

    for key in sorted(
        book.names, key=lambda key: (bool(answers.get(book.names[key])), key not in spellings)
    ):
        name, answer = book.names[key], answers.get(book.names[key])
        at_the_table = [who.get(other, other) for other in others[key]]
        beside = {person(people, id_) for id_ in at_the_table if id_ in people}
        # The file's own list says that these are others, however alike their names.
        listed = {who.get(other) for other in book.listed} if key in book.listed else ()
        found = [
            id_
            for id_ in called(people, group_id, name)
            if person(people, id_) not in beside and id_ not in listed
        ]
        if found and answer in (None, people[person(people, found[0])].name):
            who[key] = found[0]
            continue
        new = newcomer(people, group_id, name)
        if answer:
            other = next(iter(called(people, group_id, answer)), None)
            if not other:
                raise Refusal("unknown_player", Fact("not_a_regular", player=answer))
            if person(people, other) in beside:
                raise Refusal("same_game", Fact("sat_together_in_file", players=[name, answer]))
            new = new.set(now, same_as=person(people, other))
        people[new.id], who[key] = new, new.id
    return people, {key: who[key] for key in book.names}


def recognised(
    games: Sequence[Arrival],
    strangers: Sequence[Copy],
    is_known: Callable[[str], bool],
    person: Person,
    played: Callable[[Copy], date],
) -> list[Arrival]:
    """The games, each with the id that it has here, if it is among the group's `strangers`.

    Those are its games that the file does not name. The surest signs are tried first.
    """

    def players(copy: Copy) -> Hashable:
        return tuple(map(person, copy.seats[: copy.opening]))

    def first_entry(copy: Copy) -> Hashable:
        return copy.log and copy.log[0].body.get("at") and (copy.log[0].body["at"], copy.story[:2])

    def finish(copy: Copy) -> Hashable:
        results = copy.outcome.results.items() if copy.outcome and copy.outcome.finished else ()
        ranks = {(person(copy.seats[seat]), each.place, each.total) for seat, each in results}
        return (played(copy), frozenset(ranks)) if ranks else None

    found, free = list(games), {copy.id for copy in strangers}

    def match(key: _Key, fits: Callable[[Copy, Arrival], bool], *, by_start: bool = True) -> None:
        shelves: dict[Hashable, list[Copy]] = defaultdict(list)
        for ours in strangers:
            if ours.id in free and (sign := key(ours) or None):
                shelves[sign, ours.started].append(ours)
                shelves[sign, None].append(ours)
        for place, game in enumerate(found):
            theirs = game.copies[0]
            if not game.unnamed or is_known(theirs.id):
                continue
            shelf = shelves[
                key(theirs) or None, theirs.started if game.dated and by_start else None
            ]
            fitting = [o for o in shelf[:_MOST_COMPARED] if o.id in free and fits(o, game)]
            if fitting:
                ours = max(fitting, key=lambda each: shared_start(each.story, theirs.story))
                free.remove(ours.id)
                shelf.remove(ours)
                # A bare result adds nothing to the game that it is the result of.
                same = ours if key is finish else replace(theirs, id=ours.id)
                found[place] = game._replace(copies=[same])

    match(lambda copy: (players(copy), copy.story), _always)
    match(lambda copy: (players(copy), copy.story[:2]), _one_leads_on)
    match(finish, lambda _ours, game: game.dated and _is_bare(game.copies[0]), by_start=False)
    match(lambda copy: (players(copy), copy.story[:2]), _always)
    # Someone has been renamed since the file was written.
    match(first_entry, _start_together)
    match(
        lambda copy: (players(copy), copy.story[0]),
        lambda ours, game: _one_leads_on(ours, game) or _start_together(ours, game),
    )
    # A spreadsheet that has come before, with a figure mended since.
    if any(is_known(game.copies[0].id) for game in found):
        match(
            lambda copy: _is_bare(copy) and copy.day and frozenset(map(person, copy.seats)), _always
        )
    return found


def _always(_ours: Copy, _game: Arrival) -> bool:
    return True


def _one_leads_on(ours: Copy, game: Arrival) -> bool:
    stories = ours.story, game.copies[0].story
    return shared_start(*stories) == min(map(len, stories))


def _start_together(ours: Copy, game: Arrival) -> bool:
    """One table cannot start two games in the same second, though it can on the same day."""
    theirs = game.copies[0]
    return game.dated and not theirs.day and ours.started == theirs.started


def _is_bare(copy: Copy) -> bool:
    return bool(copy.log) and copy.log[0].body["type"] == "result"


def as_we_know_it(theirs: Copy, ours: Copy, person: Person) -> Copy:
    """A copy that came without ids may use old names, and have no time of starting."""
    at_our_table, seats = set(map(person, ours.seats)), list(theirs.seats)
    for seat, (mine, named) in enumerate(zip(ours.seats, theirs.seats, strict=False)):
        renamed = seat < theirs.opening and person(named) not in at_our_table
        if (renamed or person(named) == person(mine)) and mine not in seats:
            seats[seat] = mine
    same = max(0, shared_start(ours.story, theirs.story) - 1)
    log = *ours.log[:same], *theirs.log[same:]
    return replace(theirs, started=ours.started, seats=tuple(seats), log=log)
