"""Imports under way. Their progress is in the database, so that any process can show it."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from sqlalchemy import delete, select, update
from sqlalchemy.exc import DBAPIError, IntegrityError

from companion.rules.refusal import Refusal
from companion.store.database import db, trouble
from companion.store.groups import Group, request_key, transaction
from companion.store.models import GameRow, GroupRow, ImportRow, now

# After this long without progress, its process is taken to have died.
_SILENCE = timedelta(minutes=3)
_FAULTS_ARE_KEPT = timedelta(days=1)
_SECONDS_BETWEEN_REPORTS = 0.5
_GAMES_DELETED_AT_A_TIME = 100
_CUT_SHORT = "The import was cut short on the server, and nothing of it was kept. Try it again"


class Progress:
    def __init__(self, request_id: str) -> None:
        self.request_id, self.key = request_id, request_key(request_id)
        self._ours = update(ImportRow).where(ImportRow.request_id == self.key)
        self._reported = time.monotonic()

    def claim(self) -> bool:
        """False if this very import is running already. One that failed may be tried again."""
        sweep()
        try:
            with transaction():
                failed = (ImportRow.request_id == self.key, ImportRow.fault.is_not(None))
                db.session.execute(delete(ImportRow).where(*failed, ImportRow.group_id.is_(None)))
                db.session.add(ImportRow(request_id=self.key, heard=now()))
        except IntegrityError:
            return False
        return True

    def builds(self, group: Group) -> None:
        """Marks the group as unfinished. Needs the transaction that makes it."""
        db.session.execute(self._ours.values(group_id=group.id))

    def report(self, part: float) -> None:
        if time.monotonic() - self._reported > _SECONDS_BETWEEN_REPORTS:
            with transaction():
                db.session.execute(self._ours.values(percent=int(100 * part), heard=now()))
            self._reported = time.monotonic()

    @contextmanager
    def running(self) -> Iterator[None]:
        """On any failure, records why, and removes what had been written."""
        try:
            yield
        except Exception as error:
            db.session.rollback()
            known = trouble(error) if isinstance(error, DBAPIError) else error
            refusal = known if isinstance(known, Refusal) else Refusal("server_error", _CUT_SHORT)
            _fail(self.key, refusal)
            if error is not refusal:
                raise
        else:
            with transaction():
                db.session.execute(delete(ImportRow).where(ImportRow.request_id == self.key))


def percent_done(key: str) -> int | None:
    """None if no such import is running. If it failed, raises the reason."""
    query = select(ImportRow.percent, ImportRow.code, ImportRow.fault, ImportRow.heard)
    row = db.session.execute(query.where(ImportRow.request_id == key)).first()
    if row and (row.fault or now() - row.heard > _SILENCE):
        raise Refusal(row.code or "server_error", row.fault or _CUT_SHORT)
    return row.percent if row else None


def _fail(key: str, refusal: Refusal) -> None:
    ours = ImportRow.request_id == key
    with transaction():
        failed = update(ImportRow).where(ours).values(code=refusal.code, fault=refusal.located)
        db.session.execute(failed)
    # Looked up by each statement, as SQLite gives a deleted group's id to the next.
    group = select(ImportRow.group_id).where(ours).scalar_subquery()
    some = select(GameRow.id).where(GameRow.group_id == group).limit(_GAMES_DELETED_AT_A_TIME)
    while db.session.scalar(some):
        with transaction():
            db.session.execute(delete(GameRow).where(GameRow.id.in_(some.correlate(None))))
        # SQLite keeps no queue for its lock, so a waiting save needs a gap to get it in.
        time.sleep(0.05)
    with transaction():
        db.session.execute(delete(GroupRow).where(GroupRow.id == group))


def sweep() -> None:
    """Removes what imports have left whose process died."""
    silent = (ImportRow.heard < now() - _SILENCE, ImportRow.group_id.is_not(None))
    for key in db.session.scalars(select(ImportRow.request_id).where(*silent)).all():
        _fail(key, Refusal("server_error", _CUT_SHORT))
    with transaction():
        dead = ImportRow.fault.is_(None) & (ImportRow.heard < now() - _SILENCE)
        old = ImportRow.heard < now() - _FAULTS_ARE_KEPT
        db.session.execute(delete(ImportRow).where(dead | old, ImportRow.group_id.is_(None)))
