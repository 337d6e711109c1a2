"""Holding a request until its game changes."""

import gzip
import json
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

from flask import Response, request

from companion.store.changes import changes
from companion.store.games import StoredGame, load_game
from companion.store.groups import Group
from companion.web.access import current_group, game_number, visit


class _Answer(NamedTuple):
    pulse: int
    version: int
    plain: bytes
    # Zipped once here, rather than once for each of the phones that share the answer.
    zipped: bytes


def answer_when(
    is_news: Callable[[int, int], bool],
    describe: Callable[[Group, StoredGame], dict[str, Any]],
    variant: Hashable = None,
) -> Response:
    """Answer once `is_news(pulse, version)`. Requests alike in link and variant share work."""

    def look() -> _Answer:
        # Asked afresh, so that replacing a link shuts out the phones that wait on it.
        group = current_group()
        stored = load_game(group, game_number())
        plain = json.dumps(describe(group, stored), separators=(",", ":")).encode()
        return _Answer(group.pulse, stored.game.version, plain, gzip.compress(plain, 6))

    hung_up = request.environ.get("waitress.client_disconnected", lambda: False)
    zipped = request.accept_encodings["gzip"]
    group = visit().group
    answer = changes().wait(
        group.id,
        group.pulse,
        (request.path, variant),
        look,
        lambda answer: is_news(answer.pulse, answer.version) or hung_up(),
    )
    if zipped:
        return Response(answer.zipped, 200, {"Content-Encoding": "gzip"}, "application/json")
    return Response(answer.plain, mimetype="application/json")
