"""Merging a book into a group: what it would change, and then the writes that change it."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import cache, partial
from typing import Literal, NamedTuple, get_args

from sqlalchemy import select

from companion.book import copies, cover, payments, people
from companion.book.copies import Copy, is_in_question, leads_to, require_few_copies
from companion.book.group_file import Arrival, Book, with_ids
from companion.book.ids import is_undated
from companion.book.matching import match_names
from companion.book.payments import Paid
from companion.book.people import People
from companion.book.recognition import Recognition, as_we_know_it
from companion.store.copies import (
    add_copies,
    copies_of,
    load_copies,
    require_room_for_games,
    write_copies,
)
from companion.store.covers import cover_of, write_cover
from companion.store.database import db
from companion.store.groups import Group
from companion.store.models import GameRow, exactly_now, new_id
from companion.store.regulars import Regulars, require_room, tables
from companion.store.tab import as_paid, hold_repeats, payments_of, write_payment

Effect = Literal["added", "updated", "unchanged", "conflicts"]
# Each needs the group's transaction, and is given the regulars as they are in it.
Write = Callable[[Regulars], None]
# For the preview of a file that is to become a group.
NO_GROUP_YET = Group(0, None, "", "", "", "", None)


class GameChange(NamedTuple):
    effect: Effect
    arrival: Arrival
    # The game as it will stand, and its number if the group has it already.
    game: Copy
    number: int | None
    needs_writing: bool
    # Whether the group has anything of it that the book lacks.
    goes_further: bool


class Merge:
    """Worked out with the database free. All that can refuse it does so before any write."""

    def __init__(self, group: Group, book: Book, answers: Mapping[str, str]) -> None:
        self.group = group
        rows = list(db.session.scalars(select(GameRow).where(GameRow.group_id == group.id)))
        paid = payments_of(group)
        self.regulars = regulars = Regulars(group)
        known = regulars.people
        listed = known.keys() | book.regulars.keys()
        mentioned = {id_: each for id_, each in book.mentioned.items() if id_ not in listed}
        named = people.both(known, (book.regulars | mentioned).values())
        named, self.who = match_names(book, named, answers, exactly_now(), new_id)
        require_room(named)
        self._take_people(named)
        self._book = with_ids(book, self.who)
        self.cover_before = cover_of(group) if group.id else book.cover
        self.cover = cover.merged(self.cover_before, book.cover)

        unanswered = {id_ for key, id_ in self.who.items() if book.names[key] not in answers}
        self.games = self._game_changes({row.uid: row for row in rows}, unanswered - listed)
        require_room_for_games(len(rows) + self.counts["added"])
        self.paid_before = [as_paid(row, regulars) for row in paid]
        self.paid = payments.merged(self.paid_before, self._book.payments, self._person)
        self.people = people.in_order(self._people, self._tables_to_be())
        # A game follows the latest one that ended with the same players.
        self._latest: dict[frozenset[str], int] = {}

    @property
    def counts(self) -> dict[Effect, int]:
        effects = [change.effect for change in self.games]
        return {each: effects.count(each) for each in get_args(Effect)}

    def _take_people(self, everyone: People) -> None:
        self._people = everyone
        self._person = cache(partial(people.person, people.in_order(everyone)))

    def _game_changes(self, rows: Mapping[str, GameRow], newcomers: set[str]) -> list[GameChange]:
        games = [
            game._replace(known_as=id_ if (id_ := game.copies[0].id) in rows else None)
            for game in self._book.games
        ]
        ours = self._load([rows[game.known_as] for game in games if game.known_as])
        unknown = [game for game in games if not game.known_as]
        theirs_too = ours.keys() | (self._book.other_games or ())
        alike = self._worth_comparing(rows, unknown)
        others = self._load([row for row in alike if row.uid not in theirs_too])
        unnamed, now = [copies[0] for copies in others.values()], exactly_now()
        recognition = Recognition(lambda id_: self._person(id_), self.played, now)
        if renamed := dict(recognition.old_names(unknown, unnamed, newcomers)):
            joined = {old: self._people[old].set(now, same_as=to) for old, to in renamed.items()}
            self._take_people(self._people | joined)
        ours, changes = ours | others, []
        recognised = recognition.of(games, unnamed, whole=self._book.other_games is not None)
        for came, game in zip(games, recognised, strict=True):
            before = ours[game.known_as] if game.known_as else []
            after = self._merged(before, game)
            number = rows[game.known_as].number if game.known_as else None
            effect = self._effect(before, game, after)
            further = any(copy not in came.copies for copy in after)
            changes.append(GameChange(effect, game, after[0], number, after != before, further))
        return changes

    def _worth_comparing(self, rows: Mapping[str, GameRow], games: list[Arrival]) -> list[GameRow]:
        """Loading every game would make each small merge into a large group slow."""
        if any(not game.has_id or is_undated(game.copies[0].id) for game in games):
            return list(rows.values())
        starts = {game.copies[0].started for game in games}
        days = {self.played(game.copies[0]) for game in games}
        return [
            row
            for row in (rows.values() if games else ())
            if row.started in starts or row.played in days or is_undated(row.uid)
        ]

    def _load(self, rows: list[GameRow]) -> dict[str, list[Copy]]:
        return {each[0].id: each for each in load_copies(rows, self.regulars)}

    def played(self, copy: Copy) -> date:
        return copy.day or cover.day_in(self.cover.time_zone, copy.started)

    def _theirs(self, ours: list[Copy], game: Arrival) -> list[Copy]:
        if ours and not game.has_id:
            return [as_we_know_it(game.copies[0], ours[0], self._person)]
        return game.copies

    def _merged(self, ours: list[Copy], game: Arrival) -> list[Copy]:
        ours = [] if game.supersedes else [replace(each, id=game.copies[0].id) for each in ours]
        both = copies.merged(ours, self._theirs(ours, game), self._person)
        require_few_copies(both)
        return both

    def _effect(self, before: list[Copy], game: Arrival, after: list[Copy]) -> Effect:
        if not before:
            return "added"
        old, new, theirs = before[0], after[0], self._theirs(before, game)
        if is_in_question(after) and not all(leads_to(c, new, self._person) for c in theirs):
            return "conflicts"
        was, now = (
            (each.story, self.played(each), each.archived, list(map(self._person, each.seats)))
            for each in (old, new)
        )
        return "unchanged" if was == now else "updated"

    def _tables_to_be(self) -> list[Sequence[str]]:
        merged = {change.number for change in self.games}
        untouched = _tables(self.group, self.regulars, but=merged)
        return [*untouched, *(change.game.seated for change in self.games), *_parties(self.paid)]

    def writes(self) -> Iterator[Write]:
        """Each merges afresh with what it finds, so other saves may come between them."""
        yield self._write_people
        for change in self.games:
            if change.needs_writing:
                yield partial(self._write_game, change.arrival)
        known = {each.id: each for each in self.paid_before}
        for each in self.paid:
            if each != known.get(each.id):
                yield partial(write_payment, self.group, each)
        yield self._put_in_order

    def _write_people(self, regulars: Regulars) -> None:
        regulars.save(people.both(regulars.people, self._people.values()).values())
        write_cover(self.group, cover.merged(cover_of(self.group), self._book.cover))

    def _write_game(self, game: Arrival, regulars: Regulars) -> None:
        # Someone may have been seated here since the merge was worked out.
        if not regulars.people.keys() <= self._people.keys():
            self._take_people(people.both(regulars.people, self._people.values()))
        its = GameRow.uid.in_({game.copies[0].id, game.known_as or ""})
        row = db.session.scalar(select(GameRow).where(GameRow.group_id == self.group.id, its))
        before = copies_of(row, regulars) if row else []
        after = self._merged(before, game)
        if row:
            if after[1:] and not leads_to(before[0], after[0], self._person):
                row.replaced = True
            write_copies(self.group, row, regulars, before, after)
            return
        follows = self._latest.get(frozenset(after[0].seats[: after[0].opening]))
        row = add_copies(self.group, regulars, after, follows=follows)
        self._latest[frozenset(after[0].seats)] = row.number

    def _put_in_order(self, regulars: Regulars) -> None:
        hold_repeats(self.group)
        seated = [*_tables(self.group, regulars), *_parties(self.paid)]
        regulars.save(people.in_order(regulars.people, seated).values())


def _tables(group: Group, regulars: Regulars, but: Container[int | None] = ()) -> list[list[str]]:
    known = regulars.by_id
    return [
        [known[id_].id for id_ in seats if id_ in known]
        for number, seats in tables(group)
        if number not in but
    ]


def _parties(paid: list[Paid]) -> list[list[str]]:
    """Each alone at a table: a payment keeps a regular in the group, but does not bar a join."""
    return [[id_] for id_ in {party for each in paid for party in (each.payer, each.payee)}]
