"""Files into the database. Nothing of one can be seen until all of it has been checked."""

import time
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime

from companion.game.game_file import GameFile, GroupFile, read_game_file, read_group_file
from companion.game.json_text import read_part
from companion.game.names import require_distinct
from companion.game.replay import Game
from companion.rules.refusal import Refusal
from companion.rules.units import Unit
from companion.store.database import db
from companion.store.groups import Group, changing, made_by, new_group
from companion.store.imports import Progress
from companion.store.models import PaymentRow
from companion.store.presets import add_preset
from companion.store.regulars import MOST_REGULARS, Regulars
from companion.store.saves import MOST_GAMES, add_game
from companion.store.sittings import start_game
from companion.store.tab import MOST_PAYMENTS, check_payment

# Games are checked for this long with the database free, and then written, which takes about as
# long. On SQLite, every table's saves wait for the writing.
_SECONDS_A_BATCH = 0.1
_LONGEST_LISTS = {"games": MOST_GAMES, "players": MOST_REGULARS, "payments": MOST_PAYMENTS}


def found_group(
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
            raise Refusal("group_full", f"A group holds at most {most:,} {name}")
    whole = read_group_file(data)
    require_distinct(whole.players)
    return whole


def import_as_group(file: GameFile | GroupFile, progress: Progress) -> Group:
    if isinstance(file, GameFile):
        return found_group(file.play(progress.report), file.started, progress.request_id)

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
    for batch in _checked(file.games, progress.report):
        with changing(group):
            for each, game in batch:
                latest[frozenset(game.table.names)] = add_game(
                    group,
                    game,
                    regulars,
                    started=each.started,
                    archived=each.archived,
                    follows=latest.get(frozenset(game.players)),
                )
    with changing(group):
        _add_payments(group, file, regulars)
    return group


def import_into(group: Group, file: GameFile, progress: Progress) -> int:
    """Add a game file to a group, whose regulars are recognised by name."""
    game = file.play(progress.report)
    return start_game(group, game, progress.request_id, imported=True, started=file.started)


def _checked(
    games: Sequence[object], report: Callable[[float], None]
) -> Iterator[list[tuple[GameFile, Game]]]:
    batch, began = [], time.monotonic()
    for done, data in enumerate(games):
        try:
            file = read_game_file(read_part(data))
            batch.append((file, file.play(lambda part: report((done + part) / len(games)))))  # noqa: B023
        except Refusal as refusal:
            raise Refusal(refusal.code, f"Game {done + 1}. {refusal.located}") from None
        if time.monotonic() - began > _SECONDS_A_BATCH or done + 1 == len(games):
            yield batch
            batch, began = [], time.monotonic()


def _add_payments(group: Group, file: GroupFile, regulars: Regulars) -> None:
    for count, payment in enumerate(file.payments):
        payer, payee = regulars.find(payment.payer), regulars.find(payment.payee)
        try:
            if payer is None or payee is None:
                stranger = payment.payee if payer else payment.payer
                raise Refusal("unknown_player", f"{stranger} is not in this group")
            check_payment(payer, payee, payment.amount, count)
        except Refusal as refusal:
            raise Refusal(refusal.code, f"Payment {count + 1}: {refusal.message}") from None
        db.session.add(
            PaymentRow(
                group_id=group.id,
                payer_id=payer,
                payee_id=payee,
                amount=payment.amount,
                currency=payment.currency,
                decimals=Unit.of(payment.currency, payment.decimals).decimals,
                at=payment.at,
                undone=payment.undone,
            )
        )
