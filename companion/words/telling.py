"""Finding the sentence for a fact."""

from collections.abc import Callable
from inspect import getmembers, isfunction

from companion.rules.fact import Fact
from companion.words.facts import (
    corrections,
    family,
    files,
    game,
    group,
    hands,
    melds,
    money,
    photos,
    spreadsheets,
)
from companion.words.language import PLAIN_ENGLISH, speaking

_MODULES = (corrections, family, files, game, group, hands, melds, money, photos, spreadsheets)
SENTENCES: dict[str, Callable[..., str]] = {
    code: function
    for module in _MODULES
    for code, function in getmembers(module, isfunction)
    if function.__module__ == module.__name__ and not code.startswith("_")
}


def tell(fact: Fact | str) -> str:
    """Facts among its values are told first, so its function is given them as text."""
    if isinstance(fact, str):
        return fact
    return SENTENCES[fact.code](**{name: _told(value) for name, value in fact.values.items()})


def _told(value: object) -> object:
    if isinstance(value, list):
        return [tell(each) if isinstance(each, Fact) else each for each in value]
    return tell(value) if isinstance(value, Fact) else value


@speaking(PLAIN_ENGLISH)
def tell_in_english(fact: Fact | str) -> str:
    return tell(fact)
