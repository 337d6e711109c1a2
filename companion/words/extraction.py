"""`make language CODE=fr`: makes a language's .po file, or brings it up to date with the source."""

import io
import re
import sys
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog
from babel.messages.extract import extract
from babel.messages.pofile import read_po, write_po

from companion.words.language import ENGLISH, FOLDER

ROOT = FOLDER.parent.parent
_SOURCES = {
    "companion/**/*.py": "python",
    "templates/**/*.html": "jinja2.ext:babel_extract",
    "static/js/**/*.js": "javascript",
    "pocket/shell/*.js": "javascript",
}
_KEYWORDS: dict[str, Any] = {"_": None, "ngettext": (1, 2), "pgettext": ((1, "c"), 2)}
_CALL = re.compile(rb"\b(?:_|ngettext|pgettext)\(")
# Babel insists on a date, and the real one would change the file at every run.
_CREATED = datetime(2026, 1, 1, tzinfo=UTC)


def _messages(source: bytes, method: str) -> Iterator[tuple[Any, str | None]]:
    def found(start: int) -> Iterator[tuple[Any, str | None]]:
        text, options = io.BytesIO(source[start:]), {"silent": "false"}
        for _line, message, _comments, context in extract(method, text, _KEYWORDS, (), options):
            yield message, context

    if method != "javascript":
        return found(0)
    # Babel passes over a script's call that is inside another, so each is read from its own start.
    firsts = (next(found(call.start()), None) for call in _CALL.finditer(source))
    return filter(None, firsts)


def extracted(root: Path = ROOT) -> Catalog:
    """Every message in the source, with the names of the files that use it."""
    template = Catalog(creation_date=_CREATED)
    for pattern, method in _SOURCES.items():
        for path in sorted(root.glob(pattern)):
            place = path.relative_to(root).as_posix(), 0
            for message, context in _messages(path.read_bytes(), method):
                template.add(message, locations=[place], context=context)
    return template


def write(path: Path, catalogue: Catalog) -> None:
    for message in catalogue:
        # Babel guesses these, and takes “70% of” for a placeholder. The tests do the checking.
        message.flags -= {"python-format", "python-brace-format"}
    text = io.BytesIO()
    write_po(text, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
    path.write_bytes(text.getvalue().rstrip() + b"\n")


def update(path: Path, template: Catalog) -> Catalog:
    """Keeps the translations that are still used, and guesses at none."""
    if path.exists():
        catalogue = read_po(io.BytesIO(path.read_bytes()), locale=path.stem, abort_invalid=True)
    else:
        heading = f"# Rummy Companion in {Locale.parse(path.stem).english_name}."
        catalogue = Catalog(path.stem, None, heading, "Rummy Companion", "1", fuzzy=False)
    catalogue.update(template, no_fuzzy_matching=True)
    write(path, catalogue)
    return catalogue


def main(code: str = "") -> None:
    try:
        code = str(Locale.parse(code.replace("-", "_")))
    except (ValueError, UnknownLocaleError):
        sys.exit("Give the code of a language, as in: make language CODE=fr")
    if code == ENGLISH.code:
        sys.exit("English is in the source, and needs no file")
    path = FOLDER / f"{code}.po"
    strings = [message.string for message in update(path, extracted()) if message.id]
    left = sum(not (all(text) if isinstance(text, tuple | list) else text) for text in strings)
    print(f"{path.relative_to(ROOT)}: {left} of {len(strings)} messages to translate")


if __name__ == "__main__":
    main(*sys.argv[1:2])
