"""A correction, together with the further ones that it calls for."""

from typing import NamedTuple

from companion.game.entries import Action, Correction, RuleChange
from companion.game.face_values import keeping_face_values
from companion.game.replay import OPENING, Game
from companion.game.stopping import split_again, split_of
from companion.game.undo import rounds_past_the_end
from companion.rules.fact import Fact
from companion.rules.refusal import Refusal


class Corrected(NamedTuple):
    # One Undo takes them all back.
    corrections: list[Correction]
    game: Game


def corrections_for(
    game: Game,
    position: int,
    replacement: Action | None,
    *,
    void_later: bool = False,
    resplit: bool = True,
) -> Corrected:
    if position == OPENING and isinstance(replacement, RuleChange):
        corrections = keeping_face_values(game, replacement)
    else:
        corrections = [Correction.of(position, replacement)]
    after = game.record_all(corrections)
    if void_later:
        later = [each for each in reversed(rounds_past_the_end(after)) if each != position]
        voids = [Correction.of(each, None, follows=True) for each in later]
        corrections, after = corrections + voids, after.record_all(voids)
    splits = split_again(game, after) if resplit else []
    return Corrected(corrections + splits, after.record_all(splits))


def following(game: Game, entry: Action) -> list[Correction]:
    """What must go with a new entry for the money to follow it."""
    stop = game.table.stop
    if not (stop and isinstance(entry, RuleChange) and "pot_shares" in entry.changes):
        return []
    if (split := split_of(stop, game.table)) in ("equal", "typed"):
        raise Refusal("bad_rule", Fact("places_move_no_money", equal=split == "equal"))
    return split_again(game, game.record(entry))
