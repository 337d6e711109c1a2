"""Copies of a group are played apart at random, and merged in any order, any number of times."""

import json
import random
from contextlib import suppress
from datetime import date

import pytest
from sqlalchemy import select

from companion.book.group_file import read_book, read_import
from companion.game.entries import read_entry
from companion.game.replay import Game
from companion.game.undo import next_undo
from companion.rules import HouseRules, Refusal
from companion.rules.units import Unit
from companion.store import people
from companion.store.choices import choose_copy, fingerprint, question_about
from companion.store.copies import copies_of
from companion.store.covers import delete_preset, save_preset, set_cover
from companion.store.database import db
from companion.store.exports import export_group
from companion.store.games import game_row, latest_number, load_game
from companion.store.groups import changing
from companion.store.models import GameRow, now
from companion.store.past_games import finished_games, games_in_question
from companion.store.regulars import Regulars
from companion.store.saves import save_entries, set_archived, set_day
from companion.store.sittings import start_game, start_group
from companion.store.tab import answer_about, balances, payments_of, record_payment, undo_payment
from companion.store.transfer import import_group, merge_into
from tests.support.games import does, round_

NAMES = ["Ann", "Ben", "Benn", "Cy", "Dee", "O'Neil", "O’Neil", "Zoë"]
RULES = HouseRules(limit=50, stake=10, currency="GBP", tab=True)


def exported(group):
    return json.loads(export_group(group))


def merge(group, file):
    return merge_into(group, read_book(read_import(file), now()), {}).counts


class Evening:
    """Whatever people can do to a group. What they try is often refused."""

    def __init__(self, dice):
        self.dice, self.made = dice, set()

    def something(self, group):
        doings = [self.start, self.enter, self.finish, self.pay] * 3
        doings += [self.rename, self.join, self.part, self.relist, self.give, self.mark]
        doings += [self.join, self.reconsider, self.choose, self.cover]
        with suppress(Refusal):
            self.dice.choice(doings)(group)
        self.made |= ids_in(group)

    def request(self):
        return str(self.dice.random())

    def game(self, group):
        return self.dice.randint(1, latest_number(group))

    def regular(self, group):
        return self.dice.choice(list(Regulars(group).by_id))

    def start(self, group):
        start_game(group, Game.start(self.dice.sample(NAMES, 2), RULES), self.request())

    def enter(self, group, most=9):
        stored, dice = load_game(group, self.game(group)), self.dice
        played = round_(**{name: dice.randint(0, most) for name in stored.game.table.still_in})
        entries = [read_entry(dice.choice([played] * 4 + [does("join", dice.choice(NAMES))]))]
        entries = (dice.random() < 0.15 and next_undo(stored.game)) or entries
        save_entries(group, stored.number, entries, stored.game.version, self.request())

    def finish(self, group):
        self.enter(group, most=70)

    def pay(self, group):
        terms = self.regular(group), self.regular(group), 10, Unit.of("GBP"), self.request()
        try:
            record_payment(group, *terms, suggested=False)
        except Refusal as asked:
            record_payment(group, *terms, suggested=False, agreed_to=asked.reason.fingerprint)

    def reconsider(self, group):
        for row in payments_of(group)[-1:]:
            if row.repeats:
                answer_about(group, row.id, self.dice.choice(["same", "separate"]))
            else:
                undo_payment(group, row.id)

    def rename(self, group):
        with changing(group):
            people.rename(group, {self.regular(group): self.dice.choice([*NAMES, "Eve", "Flo"])})

    def join(self, group):
        people.join(group, self.regular(group), self.regular(group))

    def part(self, group):
        people.part(group, self.regular(group))

    def relist(self, group):
        people.list_as(group, self.regular(group), self.dice.choice(["hidden", "removed", "shown"]))

    def give(self, group):
        number = self.game(group)
        holder = self.dice.choice(game_row(group, number).seats)
        people.give_seat(group, number, holder, self.dice.choice(NAMES))

    def mark(self, group):
        set_archived(group, self.game(group), self.dice.random() < 0.5)
        set_day(group, self.game(group), date(2024, 3, self.dice.randint(1, 9)))

    def cover(self, group):
        with changing(group):
            set_cover(group, name=self.dice.choice(NAMES))
            delete_preset(group, self.dice.choice(NAMES))
        save_preset(group, self.dice.choice(NAMES), RULES, None)

    def choose(self, group):
        for number in games_in_question(group):
            copies = copies_of(game_row(group, number), Regulars(group))
            choose_copy(
                group, number, question_about(copies), fingerprint(self.dice.choice(copies))
            )


def ids_in(group):
    """Of its games and payments, and of what each entry of a game that counts says."""
    rows = db.session.scalars(select(GameRow).where(GameRow.group_id == group.id)).all()
    found = {row.uid for row in [*rows, *payments_of(group)]}
    for row in rows:
        for copy in copies_of(row, Regulars(group)):
            found |= {(row.uid, copy.story[:length]) for length in range(2, len(copy.story) + 1)}
    return found


def in_any_order(file):
    """Each copy of a group numbers its games, and lists its people, in its own order."""
    lists = {name: value for name, value in file.items() if isinstance(value, list)}
    return file | {
        name: sorted(json.dumps(each, sort_keys=True) for each in value)
        for name, value in lists.items()
    }


def as_people_see_it(group):
    games = [
        (each.played, sorted(each.results.items())) for each in finished_games(group, None, None)
    ]
    return sorted(games), balances(group)


def apart(dice, copies):
    evening = Evening(dice)
    first = start_group(Game.start(NAMES[:3], RULES))
    for _ in range(6):
        evening.something(first)
    groups = [first, *(import_group(exported(first)) for _ in range(copies - 1))]
    files = [exported(first)]
    for _ in range(45):
        group = dice.choice(groups)
        if dice.random() < 0.15:
            # Any file that was ever written may turn up, however stale.
            files.append(exported(dice.choice(groups)))
            merge(group, dice.choice([files[-1], *files]))
        else:
            evening.something(group)
    return evening, groups, files


@pytest.fixture(params=range(6))
def seed(request, database_url):
    """Each kind of database gets evenings of its own."""
    return request.param + 6 * bool(database_url)


def test_copies_that_merge_each_others_files_end_up_the_same(app, seed):
    dice = random.Random(seed)
    with app.app_context():
        evening, groups, files = apart(dice, copies=2 + seed % 2)
        if len(groups) == 2:
            # Each gets the file that the other wrote before it had merged anything.
            for group, file in zip(groups, [*map(exported, groups)][::-1], strict=True):
                merge(group, file)
        else:
            for group, other in [(0, 1), (0, 2), (1, 0), (2, 0)]:
                merge(groups[group], exported(groups[other]))
        assert len({len(games_in_question(group)) for group in groups}) == 1
        chooser = dice.choice(groups)
        evening.choose(chooser)
        settled = exported(chooser)
        for group in groups:
            merge(group, settled)
        for group in groups:
            for file in dice.sample(files, min(3, len(files))):
                counts = merge(group, file)
                assert counts["unchanged"] == len(file["games"])
            assert in_any_order(exported(group)) == in_any_order(settled)
            assert as_people_see_it(group) == as_people_see_it(chooser)
            assert ids_in(group) == evening.made
            assert not games_in_question(group)
            for game in settled["games"]:
                assert len(set(game["players"])) == len(game["players"])
        assert in_any_order(exported(import_group(settled))) == in_any_order(settled)
