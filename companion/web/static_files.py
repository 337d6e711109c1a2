"""Scripts, styles and pictures, sent small and kept by phones for good."""

import mimetypes
import re
import zlib

from flask import Flask, Response, request

from companion.web.settings import ASSETS

FOLDER = ASSETS / "static"
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".mp4": "video/mp4",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}
# Indentation, and comments that have their lines to themselves. No script has a string that
# runs over several lines.
_FOR_READERS = re.compile(rb"^ *(?://.*|/\*[\s\S]*?\*/)?", re.MULTILINE)


def version() -> str:
    """They live under a path that changes with them."""
    files = sorted(path for path in FOLDER.rglob("*") if path.is_file())
    return f"{zlib.crc32(b''.join(path.read_bytes() for path in files)):08x}"


def install(app: Flask) -> None:
    # Windows lets any program change these, and a browser runs no script of the wrong type.
    for ending, kind in _TYPES.items():
        mimetypes.add_type(kind, ending)
    app.after_request(_slimmed)


def _slimmed(response: Response) -> Response:
    if request.endpoint == "static" and response.status_code == 200:
        # A file never changes under its path, so these would only add to the first load.
        for header in ("Accept-Ranges", "Content-Disposition", "ETag", "Expires", "Last-Modified"):
            del response.headers[header]
        # Flask-Compress gives a stream no gzip, and browsers take nothing better over plain http.
        response.direct_passthrough = False
        response.make_sequence()
        if response.mimetype in (_TYPES[".css"], _TYPES[".js"]):
            response.set_data(_FOR_READERS.sub(b"", response.get_data()))
    return response
