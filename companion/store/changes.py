"""Waiting for a group to change, without a database connection and without holding up a save."""

import threading
import time
from collections import Counter
from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import Any, TypeVar

from flask import current_app
from sqlalchemy import Engine, select
from sqlalchemy.exc import SQLAlchemyError

from companion.store.database import db
from companion.store.models import GroupRow

MOST_WAITING = 240
LONGEST_WAIT_SECONDS = 24.5
_POLL_SECONDS = 0.25
T = TypeVar("T")


class _Turn:
    """The time between two changes of a group. Phones that ask the same thing share the answer."""

    def __init__(self, pulse: int | None) -> None:
        self.pulse = pulse
        self.over = threading.Event()
        self._lock = threading.Lock()
        self._answers: dict[Hashable, Any] = {}

    def once(self, question: Hashable, look: Callable[[], T]) -> T:
        if question not in self._answers:
            with self._lock:
                if question not in self._answers:
                    self._answers[question] = look()
                    db.session.close()
        answer: T = self._answers[question]
        return answer


class Changes:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._turns: dict[int, _Turn] = {}
        self._waiting: Counter[int] = Counter()
        self._polling = False

    def announce(self, group_id: int, pulse: int | None) -> None:
        with self._lock:
            turn = self._turns.get(group_id)
            if turn is None or turn.pulse == pulse:
                return
            self._turns[group_id] = _Turn(pulse)
        turn.over.set()

    def wait(
        self,
        group_id: int,
        pulse: int,
        question: Hashable,
        look: Callable[[], T],
        enough: Callable[[T], bool],
    ) -> T:
        """Look after each change until it is enough or time is up. With no room, look once."""
        db.session.close()
        if not self._enter(group_id, pulse):
            return look()
        try:
            deadline = time.monotonic() + LONGEST_WAIT_SECONDS
            while True:
                turn = self._turns[group_id]
                answer = turn.once(question, look)
                left = deadline - time.monotonic()
                if left <= 0 or enough(answer):
                    return answer
                # In slices, so that `enough` can notice a phone that has hung up.
                turn.over.wait(min(left, 2))
        finally:
            self._leave(group_id)

    def _enter(self, group_id: int, pulse: int) -> bool:
        with self._lock:
            if self._waiting.total() >= MOST_WAITING:
                return False
            self._waiting[group_id] += 1
            behind = (self._turns.setdefault(group_id, _Turn(pulse)).pulse or 0) < pulse
            if not self._polling:
                self._polling = True
                threading.Thread(target=self._poll, args=[db.engine], daemon=True).start()
        if behind:
            self.announce(group_id, pulse)
        return True

    def _leave(self, group_id: int) -> None:
        with self._lock:
            self._waiting[group_id] -= 1
            if not self._waiting[group_id]:
                del self._waiting[group_id], self._turns[group_id]

    def _poll(self, engine: Engine) -> None:
        """Notice what other processes save: one query for all the phones that wait here."""
        while True:
            time.sleep(_POLL_SECONDS)
            with self._lock:
                watched = list(self._turns)
                self._polling = bool(watched)
            if not watched:
                return
            query = select(GroupRow.id, GroupRow.pulse).where(GroupRow.id.in_(watched))
            # While the database is away there is nothing to notice, and the next poll tries again.
            with suppress(SQLAlchemyError), engine.connect() as connection:
                pulses = dict(connection.execute(query).all())
                for group_id in watched:
                    self.announce(group_id, pulses.get(group_id))


def changes() -> Changes:
    found: Changes = current_app.extensions["changes"]
    return found
