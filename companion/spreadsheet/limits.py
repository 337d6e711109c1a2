"""How much a spreadsheet may hold."""

from typing import Literal

from companion.rules.fact import Fact
from companion.rules.refusal import Refusal

LARGEST_FILE, LARGEST_UNZIPPED = 5 * 2**20, 20 * 2**20
Counted = Literal["sheets", "tables", "rows", "columns", "cells", "games", "players"]
MOST: dict[Counted, int] = {
    "sheets": 100,
    "tables": 500,
    "rows": 50_000,
    "columns": 600,
    "cells": 200_000,
    "games": 5_000,
    "players": 500,
}


def require_at_most(of: Counted, count: int) -> None:
    if count > MOST[of]:
        raise Refusal("too_large", Fact("spreadsheet_too_long", of=of, most=MOST[of]))


def require_size(size: int, *, unzipped: bool = False) -> None:
    most = LARGEST_UNZIPPED if unzipped else LARGEST_FILE
    if size > most:
        too_large = Fact("spreadsheet_too_large", megabytes=most // 2**20, unzipped=unzipped)
        raise Refusal("too_large", too_large)
