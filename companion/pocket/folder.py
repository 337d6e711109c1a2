"""The data folder, and how it differs from what the browser has stored."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

CHUNK_BYTES = 16 * 2**10


class Chunk(NamedTuple):
    file: str
    number: int
    # Empty for one that is to be deleted.
    content: bytes


class Folder:
    def __init__(self, path: Path, stored: Iterable[Chunk]) -> None:
        parts = defaultdict(list)
        for file, _number, content in sorted(stored):
            parts[file].append(content)
        self.path = path
        self._stored = self._seen = {file: b"".join(each) for file, each in parts.items()}
        path.mkdir(parents=True, exist_ok=True)
        self.go_back()

    def changes(self) -> list[Chunk]:
        self._seen = {file.name: file.read_bytes() for file in self.path.iterdir()}
        changed = []
        for file in self._seen | self._stored:
            old, new = self._stored.get(file, b""), self._seen.get(file, b"")
            for start in range(0, max(len(old), len(new)), CHUNK_BYTES) if old != new else ():
                content = new[start : start + CHUNK_BYTES]
                if content != old[start : start + CHUNK_BYTES]:
                    changed.append(Chunk(file, start // CHUNK_BYTES, content))
        return changed

    def mark_stored(self) -> None:
        """The browser has taken the latest `changes`."""
        self._stored = self._seen

    def forget(self, file: str) -> None:
        """Leaves a file in the browser's storage alone, where it costs a request nothing."""
        self._stored.pop(file, None)
        (self.path / file).unlink(missing_ok=True)

    def go_back(self) -> None:
        for file in self.path.iterdir():
            file.unlink()
        for name, content in self._stored.items():
            (self.path / name).write_bytes(content)
