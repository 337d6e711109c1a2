"""Holding a request until its game changes.

A view with no news calls `hold`. The request then waits out here, outside Flask, where it takes no
database connection. After each change it is run again, with the link checked again. Phones that
asked the same thing in the same language share that one answer: a save can then reach a full room
within 150 ms, where drawing an answer for each phone would take several times as long.
"""

import threading
from collections.abc import Iterable
from typing import Any, NamedTuple
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Response, request

from companion.store.changes import Changes
from companion.store.database import db
from companion.web.access import this_game
from companion.words.language import Language, language

MOST_WAITING = 240
_HOLDS = "companion.holds"


class _Hold(NamedTuple):
    game_id: int
    change_count: int
    language: Language


class _Answer(NamedTuple):
    status: str
    headers: list[tuple[str, str]]
    body: bytes
    is_news: bool


def hold() -> Response | None:
    """For a view with no news. None means that it must answer all the same."""
    holds = request.environ.get(_HOLDS)
    if holds is None:
        return None
    holds.append(_Hold(this_game().id, this_game().change_count, language()))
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
        holds: list[_Hold] = []

        def start_unless_held(*arguments: Any) -> Any:
            return None if holds else start_response(*arguments)

        body = self._application(environ | {_HOLDS: holds}, start_unless_held)
        if not holds:
            return body
        answer = self._news(environ, holds[0]) or self._ask(environ, may_hold=False)
        start_response(answer.status, list(answer.headers))
        return [answer.body]

    def _news(self, environ: WSGIEnvironment, held: _Hold) -> _Answer | None:
        """None if the room is full, or time ran out."""
        if not self._places.acquire(blocking=False):
            return None
        address = environ["PATH_INFO"], environ.get("QUERY_STRING")
        question = address, held.language, environ.get("HTTP_ACCEPT_ENCODING")
        hung_up = environ.get("waitress.client_disconnected", lambda: False)
        try:
            answer = self._changes.wait(
                held.game_id,
                held.change_count,
                question,
                look=lambda: self._ask(environ, may_hold=True),
                enough=lambda latest: latest.is_news or hung_up(),
            )
        finally:
            self._places.release()
        return answer if answer.is_news else None

    def _ask(self, environ: WSGIEnvironment, *, may_hold: bool) -> _Answer:
        holds: list[_Hold] = []
        own = environ | {_HOLDS: holds if may_hold else None}
        response = Response.from_app(self._application, own, buffered=True)
        headers = response.headers.to_wsgi_list()
        return _Answer(response.status, headers, response.get_data(), is_news=not holds)
