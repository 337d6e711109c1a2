"""Files into the database. Nothing of one is written until all of it has been checked."""

import secrets
import threading
import time
from collections.abc import Callable, Mapping
from dataclasses import replace

from companion.book.group_file import Book, read_book, read_import
from companion.game.game_file import GameFile
from companion.store.database import db
from companion.store.groups import Group, changing, made_by, new_group
from companion.store.imports import Progress, how_it_went
from companion.store.merges import Merge
from companion.store.models import new_id, now
from companion.store.regulars import Regulars

# On SQLite, every table's saves wait while a batch is written.
_SECONDS_FOR_A_BATCH, _LARGEST_BATCH = 0.05, 25
_turns = [threading.Lock() for _ in range(64)]
# Told the part that is done, inside each transaction.
Alive = Callable[[float], None]


def merge_into(
    group: Group, book: Book, answers: Mapping[str, str], alive: Alive = lambda part: None
) -> Merge:
    """One at a time for a group, as two could each take the same game or payment to be new."""
    with _turns[group.id % len(_turns)]:
        db.session.expire_all()
        merge = Merge(group, book, answers)
        _carry_out(merge, alive)
    return merge


def _carry_out(merge: Merge, alive: Alive) -> None:
    """In short transactions, with the database left free for at least half the time."""
    writes = list(merge.writes())
    done = 0
    while done < len(writes):
        with changing(merge.group):
            taken = time.monotonic()
            alive(done / len(writes))
            regulars = Regulars(merge.group)
            for write in writes[done : done + _LARGEST_BATCH]:
                write(regulars)
                done += 1
                if time.monotonic() - taken > _SECONDS_FOR_A_BATCH:
                    break
        if done < len(writes):
            # SQLite keeps no queue for its lock, so a waiting save needs a gap to get it in.
            time.sleep(time.monotonic() - taken)


def import_as_group(
    book: Book, progress: Progress, answers: Mapping[str, str], time_zone: str | None = None
) -> Group:
    """Nobody can see the group until it is whole."""
    # A repeat of a request that was carried out.
    if made := made_by(progress.key):
        return made
    zone = None if book.cover.time_zone else time_zone
    group = new_group(progress.builds, progress.request_id, uid=book.cover.id, time_zone=zone)
    book.cover = replace(book.cover, id=group.uid)
    merge_into(group, book, answers, progress.writing)
    return group


def group_with_game(file: GameFile) -> Group:
    """In one transaction. A file that is only a table and its rules begins a game of its own."""
    if not (file.id or file.started or file.log):
        file = file.model_copy(update={"id": new_id()})
    book = read_book(file, now())
    return new_group(lambda group: merge_at_once(group, book))


def merge_at_once(group: Group, book: Book) -> Merge:
    """For a small book. Needs the group's transaction."""
    merge = Merge(group, book, {})
    for write in merge.writes():
        write(merge.regulars)
    return merge


def import_group(data: object) -> Group:
    """The whole of an import, for a caller that can wait."""
    progress = Progress(secrets.token_hex())
    progress.claim()
    with progress.running():
        group = import_as_group(
            read_book(read_import(data), now(), progress.checking), progress, {}
        )
    # Raises the reason if it failed.
    how_it_went(progress.key)
    return group
