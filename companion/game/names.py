"""Names as people type them."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator, StrictStr

from companion.rules.fact import Fact
from companion.rules.refusal import Refusal
from companion.rules.typed_text import LONGEST_TEXT, normalised

LONGEST_NAME = 40
# These reverse the text that follows a name. Joiners stay, since scripts and emoji need them.
_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")

_UNSEEN = r"\s\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff"
_WRAPPING = re.compile(
    # A mention, a bullet or a list's number before; punctuation after; quotes or bold around.
    rf"^(?:[{_UNSEEN}@~•·,;]+|[-–]|\*\s|\d\d?(?:\)|\.\s))|[{_UNSEEN},;:~]+$"
    r"""|^[*_"'“‘„«<(\[](?P<inner>[^()\[\]]+)[*_"'”’“»>)\]]$"""
)


def clean_name(text: str) -> str:
    name = " ".join(normalised("NFC", text[:LONGEST_TEXT]).split())
    if len(name) > LONGEST_NAME or len(text) > LONGEST_TEXT:
        raise Refusal("bad_name", Fact("name_too_long", typed=name, most=LONGEST_NAME))
    if any(unicodedata.category(char) in ("Cc", "Cs") or char in _OVERRIDES for char in name):
        raise Refusal("bad_name", Fact("control_character", typed=name))
    if not name_key(name):
        raise Refusal("bad_name", Fact("empty_name"))
    return name


def typed_name(text: str, known: Collection[str] = ()) -> str:
    """A name from a form, without what pasting from a chat leaves around it.

    Files are not read this way, as they may hold both “@Sam” and “Sam”. Nor is a name that is
    `known` with such marks as part of it.
    """
    # Room for any marks around the longest name, so that nothing longer is worked through.
    name = text.strip()[: 4 * LONGEST_NAME]
    regulars = {name_key(each): each for each in known}
    while name_key(name) not in regulars:
        bare = _WRAPPING.sub(lambda found: found["inner"] or "", name)
        if bare in (name, ""):
            # “Sam!” may be somebody's name, but not in a group that has a Sam.
            return regulars.get(name_key(name.strip(".!?…- "))) or clean_name(name)
        name = bare
    return regulars[name_key(name)]


def name_key(name: str) -> str:
    """Equal for names that a table would take for the same."""
    return _key(name[:LONGEST_TEXT])


@lru_cache(maxsize=4096)
def _key(name: str) -> str:
    visible = "".join(char for char in name if unicodedata.category(char) != "Cf")
    return " ".join(normalised("NFKC", visible).casefold().split())


def same_name(first: str, second: str) -> Refusal:
    return Refusal("same_name", Fact("same_name", players=[first, second]), player=second)


def require_distinct(names: Iterable[str]) -> None:
    seen: dict[str, str] = {}
    for name in names:
        if name_key(name) in seen:
            raise same_name(seen[name_key(name)], name)
        seen[name_key(name)] = name


Name = Annotated[StrictStr, AfterValidator(clean_name)]
