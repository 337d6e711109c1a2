"""Merging a book into a group: what it would change, and then the writes that change it."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from datetime import date
from functools import cache, partial
from typing import Literal, NamedTuple, get_args

from sqlalchemy import select

from companion.book import copies, cover, payments, people
from companion.book.copies import Copy, is_in_question, leads_to, require_few_copies
from companion.book.group_file import Arrival, Book, with_ids
from companion.book.matching import as_we_know_it, match_names, recognised
from companion.book.payments import Paid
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
from companion.store.models import GameRow, exactly_now
from companion.store.regulars import Regulars, require_room, tables
from companion.store.tab import as_paid, payments_of, write_payment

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


class Merge:
    """Worked out with the database free. All that can refuse it does so before any write."""

    def __init__(self, group: Group, book: Book, answers: Mapping[str, str]) -> None:
        self.group = group
        rows = list(db.session.scalars(select(GameRow).where(GameRow.group_id == group.id)))
        paid = payments_of(group)
        self.regulars = regulars = Regulars(group)
        known = regulars.people
        listed = known.keys() | book.regulars.keys()
        strangers = {id_: each for id_, each in book.mentioned.items() if id_ not in listed}
        named = people.both(known, (book.regulars | strangers).values())
        self._people, self.who = match_names(book, named, group.uid, answers, exactly_now())
        require_room(self._people)
        self._person = cache(partial(people.person, people.in_order(self._people)))
        self._book = book = with_ids(book, self.who)
        self.cover_before = cover_of(group) if group.id else book.cover
        self.cover = cover.merged(self.cover_before, book.cover)

        self.games = self._game_changes({row.uid: row for row in rows})
        require_room_for_games(len(rows) + self.counts["added"])
        self.paid_before = [as_paid(row, regulars) for row in paid]
        self.paid = payments.merged(self.paid_before, book.payments, self._person)
        self.people = people.in_order(self._people, self._tables_to_be())
        # A game follows the latest one that ended with the same players.
        self._latest: dict[frozenset[str], int] = {}

    @property
    def counts(self) -> dict[Effect, int]:
        effects = [change.effect for change in self.games]
        return {each: effects.count(each) for each in get_args(Effect)}

    def _game_changes(self, rows: Mapping[str, GameRow]) -> list[GameChange]:
        games = self._book.games
        ours = self._load([rows[id_] for game in games if (id_ := game.copies[0].id) in rows])
        if any(game.unnamed and game.copies[0].id not in rows for game in games):
            strangers = self._load([row for id_, row in rows.items() if id_ not in ours])
            mains = [each[0] for each in strangers.values()]
            games = recognised(games, mains, rows.__contains__, self._person, self.played)
            ours |= strangers
        changes = []
        for game in games:
            id_ = game.copies[0].id
            before = ours.get(id_, [])
            after = self._merged(before, game)
            effect, number = self._effect(before, game, after), rows[id_].number if before else None
            changes.append(GameChange(effect, game, after[0], number, after != before))
        return changes

    def _load(self, rows: list[GameRow]) -> dict[str, list[Copy]]:
        return {each[0].id: each for each in load_copies(rows, self.regulars)}

    def played(self, copy: Copy) -> date:
        return copy.day or cover.day_in(self.cover.time_zone, copy.started)

    def _theirs(self, ours: list[Copy], game: Arrival) -> list[Copy]:
        if ours and game.unnamed:
            return [as_we_know_it(game.copies[0], ours[0], self._person)]
        return game.copies

    def _merged(self, ours: list[Copy], game: Arrival) -> list[Copy]:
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
            (each.story, each.day, each.archived, list(map(self._person, each.seats)))
            for each in (old, new)
        )
        return "unchanged" if was == now else "updated"

    def _tables_to_be(self) -> list[Sequence[str]]:
        merged = {change.number for change in self.games}
        untouched = _tables(self.group, self.regulars, but=merged)
        return [*untouched, *(change.game.seats for change in self.games), *_parties(self.paid)]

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
        yield self._put_people_in_order

    def _write_people(self, regulars: Regulars) -> None:
        regulars.save(people.both(regulars.people, self._people.values()).values())
        write_cover(self.group, cover.merged(cover_of(self.group), self._book.cover))

    def _write_game(self, game: Arrival, regulars: Regulars) -> None:
        # Someone may have been seated here since the merge was worked out.
        if not regulars.people.keys() <= self._people.keys():
            self._people |= people.both(regulars.people, self._people.values())
            self._person = cache(partial(people.person, people.in_order(self._people)))
        its = GameRow.group_id == self.group.id, GameRow.uid == game.copies[0].id
        row = db.session.scalar(select(GameRow).where(*its))
        before = copies_of(row, regulars) if row else []
        after = self._merged(before, game)
        if row:
            write_copies(self.group, row, regulars, before, after)
            return
        follows = self._latest.get(frozenset(after[0].seats[: after[0].opening]))
        row = add_copies(self.group, regulars, after, follows=follows)
        self._latest[frozenset(after[0].seats)] = row.number

    def _put_people_in_order(self, regulars: Regulars) -> None:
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
