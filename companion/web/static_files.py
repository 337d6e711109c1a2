"""Scripts, styles and pictures, sent small and kept by phones for good.

Two things are made on the way out. style.css is the files of static/css, joined in the order of
their names. js-es/ is static/js with Spanish in place of each English message, and likewise for
every language, so that a phone is sent the words of one language only.
"""

import ast
import io
import json
import mimetypes
import re
import zlib
from typing import Any

from babel.messages import Catalog
from flask import Flask, Response, current_app, request, send_file

from companion.web.settings import ASSETS
from companion.words import language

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
# A space beside punctuation. A string is kept whole, and so is the rest of a line from where a
# template, a pattern or a comment may begin.
_NEEDLESS_SPACE = re.compile(rb"""("(?:[^"\\\n]|\\.)*"|['`/].*)|(?<=[,:{=>|?]) | (?=[{}=|?])""")
# The break after a line that ends in punctuation, unless it may be ending a comment.
_NEEDLESS_BREAK = re.compile(rb"^(?!.*//)(.*[{(\[,;}])\n+", re.MULTILINE)
_TRANSLATED_SCRIPT = re.compile(r"js-(?P<code>\w+)/(?P<name>[a-z-]+\.js)")
_STRING = r"""(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')"""
_MESSAGE = re.compile(rf"\b(_)\(\s*({_STRING})|\b([np]gettext)\(\s*({_STRING}),\s*({_STRING})")
_PLURAL_RULE = re.compile(r"(?<=^const pluralForm = \(n\) => ).*", re.MULTILINE)


def version() -> str:
    """They live under a path that changes with them, and with the translations in them."""
    paths = [*sorted(FOLDER.rglob("*")), *sorted(language.FOLDER.glob("*.po"))]
    return f"{zlib.crc32(b''.join(path.read_bytes() for path in paths if path.is_file())):08x}"


def install(app: Flask) -> None:
    # Windows lets any program change these, and a browser runs no script of the wrong type.
    for ending, kind in _TYPES.items():
        mimetypes.add_type(kind, ending)
    app.view_functions["static"] = _static_file
    app.url_defaults(_name_the_language)
    app.after_request(_slimmed)


def _name_the_language(endpoint: str, values: dict[str, Any]) -> None:
    """Scripts import each other by relative paths, so the rest follow the one a page names."""
    if endpoint == "static" and (code := language.language().code) != language.ENGLISH.code:
        values["filename"] = re.sub(r"^js/", f"js-{code}/", values["filename"])


def _static_file(filename: str) -> Response:
    if filename == "style.css":
        content = b"".join(path.read_bytes() for path in sorted(FOLDER.glob("css/*.css")))
    elif (
        (script := _TRANSLATED_SCRIPT.fullmatch(filename))
        and script["code"] in set(language.language_codes()) - {language.ENGLISH.code}
        and (source := FOLDER / "js" / script["name"]) in FOLDER.glob("js/*.js")
    ):
        catalogue = language.catalogue(script["code"])
        content = translated(source.read_text(encoding="utf-8"), catalogue).encode()
    else:
        return current_app.send_static_file(filename)
    max_age = current_app.get_send_file_max_age(filename)
    return send_file(io.BytesIO(content), download_name=filename, max_age=max_age)


def translated(script: str, catalogue: Catalog) -> str:
    """See static/js/words.js for the calls. A message with no translation stays in English."""

    def translated_call(call: re.Match[str]) -> str:
        function, *literals = filter(None, call.groups())
        texts = [ast.literal_eval(literal) for literal in literals]
        context = texts.pop(0) if function == "pgettext" else None
        message = catalogue.get(texts[0], context)
        if not message or message.fuzzy or not message.string:
            return call[0]
        forms = [message.string] if isinstance(message.string, str) else list(message.string)
        if not all(forms):
            return call[0]
        text = json.dumps(forms if function == "ngettext" else forms[0], ensure_ascii=False)
        # The context and the English singular have done their work.
        return f"_({text}" if function == "_" else f'{function}("", {text}'

    # A .po file's rule is written in C, and reads the same in JavaScript.
    script = _PLURAL_RULE.sub(lambda _rule: f"Number({catalogue.plural_expr});", script)
    return _MESSAGE.sub(translated_call, script)


def _slimmed(response: Response) -> Response:
    if request.endpoint == "static" and response.status_code == 200:
        # A file never changes under its path, so these would only add to the first load.
        for header in ("Accept-Ranges", "Content-Disposition", "ETag", "Expires", "Last-Modified"):
            del response.headers[header]
        # Flask-Compress gives a stream no gzip, and browsers take nothing better over plain http.
        response.direct_passthrough = False
        response.make_sequence()
        if response.mimetype in (_TYPES[".css"], _TYPES[".js"]):
            response.set_data(slim(response.get_data()))
            # They are read as UTF-8, like their page, without being told.
            response.content_type = response.mimetype
    return response


def slim(code: bytes) -> bytes:
    """A script or a style sheet without its layout."""
    code = _NEEDLESS_SPACE.sub(rb"\1", _FOR_READERS.sub(b"", code))
    return _NEEDLESS_BREAK.sub(rb"\1", code)
