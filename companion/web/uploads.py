"""One step with an uploaded file: a question about it, a preview of it, or saving it."""

import json
from dataclasses import dataclass

from companion.book.group_file import MOST_GAMES, Book, GroupFile, read_book, read_import
from companion.game.game_file import GameFile
from companion.game.json_text import read_file
from companion.rules.refusal import Refusal
from companion.store.covers import offer_zone
from companion.store.games import number_of
from companion.store.groups import Group, changing
from companion.store.imports import Progress, Report
from companion.store.merges import NO_GROUP_YET, Merge
from companion.store.models import now
from companion.store.transfer import import_as_group, merge_into
from companion.web.previews import preview
from companion.words.telling import tell

_QUESTIONS = ("ambiguous_dates", "ambiguous_figures")


@dataclass
class Choices:
    """What the player has said so far."""

    # The key under which the file is kept, if this is not its first step.
    kept: str | None
    day_first: bool | None
    places: bool | None
    names: dict[str, str]
    save: bool
    time_zone: str | None


def is_json(raw: bytes) -> bool:
    start = raw[:1_000].decode(json.detect_encoding(raw), "ignore")
    return start.lstrip("\ufeff \t\r\n").startswith(("{", "["))


class Upload:
    def __init__(self, raw: bytes, into: Group | None, choices: Choices, *, as_json: bool) -> None:
        """Refuses at once whatever can be refused quickly."""
        self._raw, self._into, self._choices = raw, into, choices
        self._file = read_import(read_file(raw, MOST_GAMES)) if as_json else None

    def work(self, progress: Progress) -> Report:
        choices, notes = self._choices, list[str]()
        try:
            file = self._file or self._as_spreadsheet(notes)
        except Refusal as refusal:
            if refusal.code not in _QUESTIONS:
                raise
            return self._waiting(progress, question=refusal.code, asks=tell(refusal.reason))
        book = read_book(file, now(), progress.checking)
        # An export that becomes a group of its own can spoil nothing.
        if choices.save or (self._file and not self._into):
            return self._save(book, progress)
        merge = Merge(self._into or NO_GROUP_YET, book, {})
        return self._waiting(progress, preview=preview(merge, book), notes=notes)

    def _as_spreadsheet(self, notes: list[str]) -> GameFile | GroupFile:
        # Seldom needed, and slow to load.
        from companion.spreadsheet import read_results

        choices = self._choices
        results = read_results(self._raw, day_first=choices.day_first, places=choices.places)
        notes += map(tell, results.notes)
        return read_import(results.file)

    def _waiting(self, progress: Progress, **shown: object) -> Report:
        choices = self._choices
        if not choices.kept:
            progress.keep(self._raw)
        said = {"day_first": choices.day_first, "places": choices.places}
        return {"kept": choices.kept or progress.key, "said": said, **shown}

    def _save(self, book: Book, progress: Progress) -> Report:
        choices, group = self._choices, self._into
        if not group:
            import_as_group(book, progress, choices.names, choices.time_zone)
            return {}
        merge = merge_into(group, book, choices.names, progress.writing)
        with changing(group):
            offer_zone(group, choices.time_zone)
        alone = isinstance(self._file, GameFile) and number_of(group, merge.games[0].game.id)
        return {"counts": merge.counts, "number": alone}
