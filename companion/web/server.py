"""Running the app under waitress."""

import errno
import gc
import logging
import re
import select
import socket
from typing import Any

from flask import Flask
from waitress.server import create_server

from companion.rules.refusal import Refusal
from companion.web.protection import LARGEST_IMPORT
from companion.web.settings import Settings
from companion.web.waiting import MOST_WAITING

# Waiting phones can never take these, so a save always finds a thread.
THREADS_FOR_SAVES = 16


class WithoutLinks(logging.Formatter):
    """Flask and waitress both log the path of a request that fails."""

    def format(self, record: logging.LogRecord) -> str:
        return re.sub(r"[0-9a-f]{32}", "[link]", super().format(record))


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refusal(
                "port_taken",
                f"Port {port} is taken. If Rummy Companion is running already, use that one; "
                f"if not, choose another port, such as --port {port % 65535 + 1}",
            ) from None
        raise Refusal("cannot_listen", f"Cannot listen on {host}:{port}: {error}") from None


def serve(app: Flask, settings: Settings, listener: socket.socket) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(WithoutLinks("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    # It warns of every request that waits for a thread, which floods under load.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)

    proxy: dict[str, Any] = {}
    if settings.trusted_proxy:
        proxy = {
            "trusted_proxy": settings.trusted_proxy,
            "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"},
        }
    # Otherwise each full collection walks every loaded module, and stalls all phones meanwhile.
    gc.freeze()
    server = create_server(
        app,
        sockets=[listener],
        threads=MOST_WAITING + THREADS_FOR_SAVES,
        # Windows has no poll(), and its select() takes 512 sockets.
        connection_limit=1_000 if hasattr(select, "poll") else 500,
        asyncore_use_poll=True,
        # Lets a held request see that its phone has hung up.
        channel_request_lookahead=1,
        max_request_body_size=2 * LARGEST_IMPORT,
        ident="",
        **proxy,
    )
    # Leaves sending to the main loop, which answers many phones in one pass where their threads
    # would fight over the interpreter. As an argument it is deprecated.
    server.adj.send_bytes = 2**16
    server.run()
