"""How long a log may grow. These bound the work of checking a file, which replays its making."""

from collections.abc import Sequence

from companion.game.entries import Correction, Entry, Round
from companion.rules.refusal import Refusal

MOST_ENTRIES = 2_000
MOST_CORRECTIONS = 500
MOST_RESCORED_HANDS = 100_000


def require_length(entries: int) -> None:
    if entries > MOST_ENTRIES:
        raise Refusal("log_full", f"A game holds at most {MOST_ENTRIES:,} entries")


def require_few_corrections(log: Sequence[Entry]) -> None:
    """Each correction scores again every hand from its entry on."""
    hands_before, corrections, rescored = [0, 0], 0, 0
    for entry in log:
        if isinstance(entry, Correction) and 0 <= entry.entry < len(hands_before):
            corrections += 1
            rescored += hands_before[-1] - hands_before[entry.entry]
        hands_before.append(
            hands_before[-1] + (len(entry.hands) if isinstance(entry, Round) else 0)
        )
    if corrections > MOST_CORRECTIONS or rescored > MOST_RESCORED_HANDS:
        raise Refusal(
            "log_full",
            f"A game holds at most {MOST_CORRECTIONS} corrections, which between them may score "
            f"{MOST_RESCORED_HANDS:,} hands again",
        )
