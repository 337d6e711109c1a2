"""How long a log may grow. These bound the work of checking a file, which replays its making."""

from collections.abc import Sequence

from companion.game.entries import Correction, Entry, Round, Stop
from companion.rules.refusal import Refusal

MOST_ENTRIES = 2_000
MOST_CORRECTIONS = 500
MOST_RESCORED_HANDS = 100_000
# Further entries for stops and their corrections, as a full game still has a pot to split.
ROOM_TO_STOP = 20


def _full() -> Refusal:
    return Refusal(
        "log_full", f"A game holds at most {MOST_ENTRIES:,} entries: stop it, and play again"
    )


def require_length(entries: int) -> None:
    if entries > MOST_ENTRIES + ROOM_TO_STOP:
        raise _full()


def require_room(log: Sequence[Entry]) -> None:
    require_length(len(log))
    if not all(_is_about_a_stop(entry, log) for entry in log[MOST_ENTRIES:]):
        raise _full()


def _is_about_a_stop(entry: Entry, log: Sequence[Entry]) -> bool:
    if isinstance(entry, Correction) and 0 < entry.entry <= len(log):
        entry = log[entry.entry - 1]
    return isinstance(entry, Stop)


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
