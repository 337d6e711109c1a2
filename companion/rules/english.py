"""English for the public interface: a refusal's message and a meld's name.

This is the engine's only way to words. They are imported late, as they import the engine.
"""

from companion.rules.fact import Fact


def in_english(fact: Fact | str) -> str:
    from companion.words.telling import tell_in_english

    return tell_in_english(fact)
