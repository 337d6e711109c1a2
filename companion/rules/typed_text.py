"""Text from outside, made safe and plain."""

import unicodedata
from typing import Literal

from companion.rules.fact import Fact
from companion.rules.refusal import Refusal

LONGEST_TEXT = 500


def normalised(form: Literal["NFC", "NFKC"], text: str) -> str:
    """Measured first, as the work grows with the square of a run of combining marks."""
    if len(text) > LONGEST_TEXT:
        raise Refusal("malformed", Fact("text_too_long", typed=text))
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


def excerpt(text: object) -> str:
    """What was typed, short enough for a message."""
    piece = printable(str(text)[:41])
    return f"{piece[:40]}…" if len(piece) > 40 else piece
