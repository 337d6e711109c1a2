"""The log as people read it: what each entry is called, and what each correction changed."""

from itertools import pairwise
from typing import NamedTuple

from companion.game.entries import (
    Action,
    BuyBack,
    Correction,
    FalseCall,
    Join,
    Retire,
    Round,
    RuleChange,
)
from companion.game.face_values import Wording, wordings
from companion.game.narration import changed_rules, describe, hand_as_entered
from companion.game.replay import OPENING, Game
from companion.game.undo import Move
from companion.rules.validation import changed
from companion.rules.words import capital

_OF_A_PLAYER = {FalseCall: "false call", BuyBack: "buy-back", Join: "joining", Retire: "retirement"}
_OF_THE_TABLE = {"seats": "the change of seats", "rules": "the change of rules", "stop": "the stop"}


class Account(NamedTuple):
    headline: str
    details: list[str]

    def __str__(self) -> str:
        return f"{self.headline}: {'; '.join(self.details)}" if self.details else self.headline


def entry_name(game: Game, position: int) -> str:
    if position == OPENING:
        return "the opening rules"
    entry = [version for version in game.versions(position) if version][-1]
    if isinstance(entry, Round):
        return f"round {game.table_before(position).rounds + 1}"
    if isinstance(entry, FalseCall | BuyBack | Join | Retire):
        return f"{entry.player}'s {_OF_A_PLAYER[type(entry)]}"
    return _OF_THE_TABLE[entry.type]


def move_name(game: Game, move: Move) -> str:
    position, before, after, corrects = move[0]
    name = entry_name(game, position)
    if not corrects:
        return name
    return f"the {'voiding' if not after else 'correction' if before else 'restoring'} of {name}"


def corrections_told(game: Game, since: int = 0) -> dict[int, Account]:
    """What each correction after a version did, by its position in the log."""
    told = {}
    for position, versions in wordings(game).items():
        for old, new in pairwise(versions):
            if new.written_at > since:
                told[new.written_at] = _account(game, position, old, new)
    return told


def since_version(game: Game, version: int) -> list[str]:
    """What has been done to a game since it had this version."""
    corrections, unit = corrections_told(game, version), game.table.rules.unit
    lines = []
    for position, entry in enumerate(game.log[version:], version + 1):
        if isinstance(entry, Correction):
            lines.append(str(corrections[position]))
        elif isinstance(entry, Round):
            lines.append(f"{capital(entry_name(game, position))} was saved")
        else:
            lines.append(describe(entry, unit))
    return lines


def _account(game: Game, position: int, old: Wording, new: Wording) -> Account:
    correction, name = game.log[new.written_at - 1], entry_name(game, position)
    undo = isinstance(correction, Correction) and correction.undo
    if not new.action:
        return Account(f"{'Undid' if undo else 'Voided'} {name}", [])
    if not old.action:
        return Account(f"Restored {name}", [])
    headline = f"Undid the correction of {name}" if undo else f"Corrected {name}"
    if position == OPENING:
        was, now = (changed(game.rules, _changes(each.action)) for each in (old, new))
        return Account(headline, changed_rules(was, now))
    if isinstance(old.action, Round) and isinstance(new.action, Round):
        return Account(headline, changed_hands(old.action, new.action))
    said, says = describe(old.action, old.unit), describe(new.action, new.unit)
    return Account(headline, [says if says == said else f"{says} (it was “{said}”)"])


def _changes(action: Action | None) -> dict[str, object]:
    return action.changes if isinstance(action, RuleChange) else {}


def changed_hands(old: Round, new: Round) -> list[str]:
    down = f"{new.down or 'Nobody'} went down, not {old.down or 'nobody'}"
    return [down] * (new.down != old.down) + [
        f"{name} has {hand_as_entered(hand)}, not {hand_as_entered(old.hands[name])}"
        for name, hand in new.hands.items()
        if hand != old.hands[name]
    ]
