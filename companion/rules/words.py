"""Numbers and lists as they are said at a table."""

import unicodedata
from collections.abc import Iterable
from typing import Literal

from companion.rules.refusal import Refusal

LONGEST_TEXT = 500
_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve thirteen"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth"


def number(n: int) -> str:
    return dict(enumerate(_NUMBERS.split())).get(n, str(n))


def ordinal(n: int) -> str:
    return dict(enumerate(_ORDINALS.split(), 1)).get(n) or nth(n)


def nth(n: int) -> str:
    suffix = "th" if n % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(n % 10, "th")
    return f"{n}{suffix}"


def counted(n: int, noun: str) -> str:
    return f"{number(n)} {noun}{'' if n == 1 else 's'}"


def a(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def capital(text: str) -> str:
    """For the start of a sentence. Names further on keep their capitals."""
    return text[:1].upper() + text[1:]


def listed(items: Iterable[str], last: str = "and") -> str:
    *others, final = list(items) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def normalised(form: Literal["NFC", "NFKC"], text: str) -> str:
    """Measured first, as the work grows with the square of a run of combining marks."""
    if len(text) > LONGEST_TEXT:
        raise Refusal("malformed", f"{quoted(text)} is far too long")
    return unicodedata.normalize(form, text)


def plain_text(text: str) -> str:
    """What was typed, with the digits 0 to 9 for those of any script, and no invisible marks."""
    normal = normalised("NFKC", text)
    if normal.isascii():
        return normal
    visible = (char for char in normal if unicodedata.category(char) != "Cf")
    return "".join(str(unicodedata.decimal(char, char)) for char in visible)


def printable(text: object) -> str:
    """With nothing that a terminal would obey."""
    return "".join(char if char.isprintable() else "?" for char in str(text))


def quoted(text: object) -> str:
    """What was typed, short enough for a message."""
    piece = printable(str(text)[:41])
    return f"“{piece[:40]}…”" if len(piece) > 40 else f"“{piece}”"
