"""Files into the database. Nothing of one can be seen until all of it has been checked."""

import secrets
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from functools import partial
from typing import TypeVar

from companion.game.game_file import GameFile, GroupFile, read_game_file, read_group_file
from companion.game.json_text import read_part
from companion.game.names import require_distinct
from companion.game.replay import Game
from companion.rules.fact import Fact
from companion.rules.refusal import Refusal
from companion.rules.units import Unit
from companion.store.database import db
from companion.store.groups import Group, changing, made_by, new_group
from companion.store.imports import Progress, percent_done
from companion.store.models import PaymentRow
from companion.store.presets import add_preset
from companion.store.regulars import MOST_REGULARS, Regulars
from companion.store.saves import MOST_GAMES, add_game
from companion.store.sittings import start_game
from companion.store.tab import MOST_PAYMENTS, check_payment

# On SQLite, every table's saves wait while a batch is written.
_SECONDS_TO_CHECK_A_BATCH, _LARGEST_BATCH = 0.1, 25
T = TypeVar("T")
_LONGEST_LISTS = {"games": MOST_GAMES, "players": MOST_REGULARS, "payments": MOST_PAYMENTS}


def start_group(
    game: Game, started: datetime | None = None, request_id: str | None = None
) -> Group:
    """A new group, with this as its first game."""
    return new_group(
        lambda group: add_game(group, game, Regulars(group), started=started), None, request_id
    )


def read_import(data: object) -> GameFile | GroupFile:
    """All of the checking that is quick."""
    if not (isinstance(data, dict) and "games" in data):
        return read_game_file(data)
    for name, most in _LONGEST_LISTS.items():
        if isinstance(data.get(name), list) and len(data[name]) > most:
            raise Refusal("group_full", Fact("file_too_long", of=name, most=most))
    whole = read_group_file(data)
    require_distinct(whole.players)
    return whole


def import_as_group(file: GameFile | GroupFile, progress: Progress) -> Group:
    if isinstance(file, GameFile):
        return start_group(file.play(progress.report), file.started, progress.request_id)

    # A repeat of a request that was carried out.
    if made := made_by(progress.key):
        return made

    def begin(group: Group) -> None:
        progress.builds(group)
        regulars = Regulars(group)
        for name in file.players:
            regulars.enrol(name)
        for name, rules in file.presets.items():
            add_preset(group, name, rules)

    group = new_group(begin, file.name, progress.request_id)
    regulars = Regulars(group)
    # A game follows the latest one that ended with the same players.
    latest: dict[frozenset[str], int] = {}

    def add(checked: tuple[GameFile, Game]) -> None:
        each, game = checked
        follows = latest.get(frozenset(game.players))
        latest[frozenset(game.table.names)] = add_game(
            group, game, regulars, started=each.started, archived=each.archived, follows=follows
        )

    _in_batches(group, progress, _checked(file.games, progress.report), add)
    _in_batches(group, progress, _payments(group, file, regulars), db.session.add)
    return group


def _in_batches(
    group: Group, progress: Progress, items: Iterable[T], write: Callable[[T], None]
) -> None:
    """Items are worked out with the database free, and it is left free at least half the time."""
    batch: list[T] = []
    freed = time.monotonic()

    def write_batch() -> float:
        taken = time.monotonic()
        with changing(group):
            progress.require_alive()
            for item in batch:
                write(item)
        batch.clear()
        # SQLite keeps no queue for its lock, so a waiting save needs a gap to get it in.
        time.sleep(max(0, (time.monotonic() - taken) - (taken - freed)))
        return time.monotonic()

    for item in items:
        batch.append(item)
        if len(batch) >= _LARGEST_BATCH or time.monotonic() - freed > _SECONDS_TO_CHECK_A_BATCH:
            freed = write_batch()
    if batch:
        write_batch()


def import_into(group: Group, file: GameFile, progress: Progress) -> int:
    """Add a game file to a group, whose regulars are recognised by name."""
    game = file.play(progress.report)
    return start_game(group, game, progress.request_id, imported=True, started=file.started)


def _checked(
    games: Sequence[object], report: Callable[[float], None]
) -> Iterator[tuple[GameFile, Game]]:
    def through(done: int, part: float) -> None:
        report((done + part) / len(games))

    for done, data in enumerate(games):
        through(done, 0)
        try:
            file = read_game_file(read_part(data))
            game = file.play(partial(through, done))
        except Refusal as refusal:
            fault = Fact("in_game", game=done + 1, why=refusal.reason_and_place)
            raise Refusal(refusal.code, fault) from None
        yield file, game


def _payments(group: Group, file: GroupFile, regulars: Regulars) -> Iterator[PaymentRow]:
    for count, payment in enumerate(file.payments):
        payer, payee = regulars.find(payment.payer), regulars.find(payment.payee)
        try:
            if payer is None or payee is None:
                stranger = payment.payee if payer else payment.payer
                raise Refusal("unknown_player", Fact("not_a_regular", player=stranger))
            check_payment(payer, payee, payment.amount, count)
        except Refusal as refusal:
            fault = Fact("in_payment", payment=count + 1, why=refusal.reason)
            raise Refusal(refusal.code, fault) from None
        yield PaymentRow(
            group_id=group.id,
            payer_id=payer,
            payee_id=payee,
            amount=payment.amount,
            currency=payment.currency,
            decimals=Unit.of(payment.currency, payment.decimals).decimals,
            at=payment.at,
            undone=payment.undone,
        )


def import_group(data: object) -> Group:
    """The whole of an import, for a caller that can wait."""
    progress = Progress(secrets.token_hex())
    progress.claim()
    with progress.running():
        group = import_as_group(read_import(data), progress)
    # Raises the reason if it failed.
    percent_done(progress.key)
    return group
