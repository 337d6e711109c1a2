"""A connection to PostgreSQL that does not wait for ever."""

import time
from collections.abc import Generator
from typing import Any

import psycopg


class ImpatientConnection(psycopg.Connection[Any]):
    """A server that is paused still accepts data, so no timeout of TCP's or its own ever fires."""

    patience: float

    def wait(self, gen: Any, *options: Any, **more: Any) -> Any:
        return super().wait(self._timed(gen), *options, **more)

    def _timed(self, steps: Generator[Any, Any, Any]) -> Generator[Any, Any, Any]:
        # psycopg comes back here ten times a second, whether or not the server has answered.
        deadline = time.monotonic() + self.patience
        try:
            wanted = next(steps)
            while time.monotonic() < deadline:
                wanted = steps.send((yield wanted))
        except StopIteration as finished:
            return finished.value
        self.close()
        raise psycopg.OperationalError("The server did not answer in time")
