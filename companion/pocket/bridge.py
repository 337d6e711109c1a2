"""Between `pocket/shell/worker.js` and `Pocket`: JavaScript's values to Python's, and back."""

import gc
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from pyodide.ffi import to_js

from companion.pocket.app import LastPage, Pocket, Request
from companion.pocket.folder import Chunk
from companion.rules.refusal import Refusal


async def start(
    root: str, chunks: Any, last_path: str, store: Callable[..., Awaitable[bool]]
) -> Any:
    """What the worker may call, or the code of the reason why the app cannot start."""

    def store_in_browser(changes: list[Chunk], page: LastPage) -> Awaitable[bool]:
        return store(to_js(changes), to_js(page))

    async def answer(asked: Any) -> Any:
        headers, body = dict(asked.headers.to_py()), asked.body.to_bytes()
        request = Request(asked.method, asked.path, headers, body, asked.opensPage)
        return to_js(await pocket.answer(request))

    stored = [Chunk(file, number, content.to_bytes()) for file, number, content in chunks]
    try:
        pocket = Pocket(root, Path("/data"), stored, last_path, store_in_browser)
    except Refusal as refusal:
        return refusal.code
    # The worker turned collection off for the imports, and nothing that they made is ever freed.
    gc.freeze()
    gc.enable()
    return to_js([answer, pocket.keep_page]) if await pocket.start() else "disk_full"
