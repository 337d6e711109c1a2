"""Taking back the latest action, and rounds that a correction leaves over."""

from companion.game.entries import Action, Correction, RuleChange
from companion.game.replay import OPENING, Game


def next_undo(game: Game) -> list[Correction]:
    """The corrections that take back the latest action not yet undone."""
    said: dict[int, Action | None] = {OPENING: RuleChange(changes={})}
    actions: list[list[tuple[int, Action | None]]] = []
    for position, entry in enumerate(game.log, 1):
        if not isinstance(entry, Correction):
            actions.append([(position, None)])
            said[position] = entry
            continue
        if entry.undo and actions and actions[-1][-1] == (entry.entry, entry.replacement):
            actions[-1].pop()
            if not actions[-1]:
                actions.pop()
        elif entry.follows and actions:
            actions[-1].append((entry.entry, said[entry.entry]))
        else:
            actions.append([(entry.entry, said[entry.entry])])
        said[entry.entry] = entry.replacement
    return [Correction.of(*undo, undo=True) for undo in reversed(actions[-1])] if actions else []


def rounds_past_the_end(game: Game) -> list[int]:
    """The positions of the rounds from the first that was dealt when the game was already over."""
    rounds = game.rounds
    first = next((step.position for step in rounds if step.before.finished), None)
    return [step.position for step in rounds if first and step.position >= first]
