"""Reading a file that a command was given."""

from pathlib import Path

from companion.rules.refusal import Refusal


def read_at_most(path: Path, largest: int) -> bytes:
    try:
        with path.open("rb") as file:
            # One byte too many is enough to be refused.
            return file.read(largest + 1)
    except OSError as error:
        raise Refusal("unreadable_file", f"The file cannot be read: {error.strerror}") from None
