"""Holding a request until its game changes.

The waiting happens outside Flask. A view says that it has no news yet; after each change the
request is then run again, gate and all, and phones that asked the same thing share that one answer.
"""

import re
import threading
from collections.abc import Iterable
from typing import NamedTuple
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Response, request

from companion.store.changes import Changes
from companion.store.database import db
from companion.web.access import this_game

MOST_WAITING = 240
_NOTES = "companion.waits_for"
_ASKS_TO_WAIT = re.compile("after=|pulse=")


class _Answer(NamedTuple):
    status: str
    headers: list[tuple[str, str]]
    body: bytes
    # The game's id and pulse, while there is no news.
    waits_for: tuple[int, int] | None


def hold() -> Response | None:
    """For a view with no news. None means that it must answer all the same."""
    notes = request.environ.get(_NOTES)
    if notes is None:
        return None
    notes.append((this_game().id, this_game().pulse))
    return Response()


def install(app: Flask) -> None:
    with app.app_context():
        app.extensions["changes"] = changes = Changes(db.engine)
    app.extensions["waiting_room"] = room = _WaitingRoom(app.wsgi_app, changes)
    app.wsgi_app = room  # type: ignore[method-assign]


class _WaitingRoom:
    def __init__(self, application: WSGIApplication, changes: Changes) -> None:
        self._application, self._changes = application, changes
        self.make_places(MOST_WAITING)

    def make_places(self, count: int) -> None:
        self._places = threading.Semaphore(count)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        asks = environ["REQUEST_METHOD"] == "GET" and _ASKS_TO_WAIT.search(
            environ.get("QUERY_STRING", "")
        )
        if not (asks and self._places.acquire(blocking=False)):
            return self._application(environ, start_response)
        try:
            answer = self._wait(environ)
        finally:
            self._places.release()
        start_response(answer.status, list(answer.headers))
        return [answer.body]

    def _wait(self, environ: WSGIEnvironment) -> _Answer:
        self._changes.give_way()
        answer = self._ask(environ, may_wait=True)
        if not answer.waits_for:
            return answer
        question = (
            environ["PATH_INFO"],
            environ.get("QUERY_STRING", ""),
            environ.get("HTTP_ACCEPT_ENCODING"),
        )
        hung_up = environ.get("waitress.client_disconnected", lambda: False)
        answer = self._changes.wait(
            *answer.waits_for,
            question,
            lambda: self._ask(environ, may_wait=True),
            lambda latest: not latest.waits_for or hung_up(),
        )
        return self._ask(environ, may_wait=False) if answer.waits_for else answer

    def _ask(self, environ: WSGIEnvironment, *, may_wait: bool) -> _Answer:
        # `hold` leaves its note in this list.
        notes: list[tuple[int, int]] = []
        own = environ | {_NOTES: notes if may_wait else None}
        response = Response.from_app(self._application, own, buffered=True)
        headers = response.headers.to_wsgi_list()
        return _Answer(response.status, headers, response.get_data(), notes[0] if notes else None)
