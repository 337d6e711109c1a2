"""Taking back the latest action, and rounds that a correction leaves over."""

from companion.game.entries import Action, Correction, RuleChange
from companion.game.replay import OPENING, Game


def next_undo(game: Game) -> Correction | None:
    """The correction that takes back the latest action not yet undone."""
    said: dict[int, Action | None] = {OPENING: RuleChange(changes={})}
    undos: list[tuple[int, Action | None]] = []
    for position, entry in enumerate(game.log, 1):
        if not isinstance(entry, Correction):
            undos.append((position, None))
            said[position] = entry
            continue
        if entry.undo and undos[-1:] == [(entry.entry, entry.replacement)]:
            undos.pop()
        else:
            undos.append((entry.entry, said[entry.entry]))
        said[entry.entry] = entry.replacement
    return Correction.of(*undos[-1], undo=True) if undos else None


def rounds_past_the_end(game: Game) -> list[int]:
    """The positions of the rounds from the first that was dealt when the game was already over."""
    rounds = game.rounds
    first = next((step.position for step in rounds if step.before.finished), None)
    return [step.position for step in rounds if first and step.position >= first]
