"""The command that turns a spreadsheet of results into a group file."""

import json
import sys
from argparse import Namespace

from companion.cli.files import read_at_most
from companion.rules.refusal import Refusal
from companion.spreadsheet import read_results
from companion.spreadsheet.limits import LARGEST_FILE
from companion.words.telling import tell_in_english

_ANSWERS = {
    "ambiguous_dates": "Give --day-first or --month-first",
    "ambiguous_figures": "Give --places or --totals",
}


def convert(options: Namespace) -> int:
    """JSON goes to standard output, and what is for people to standard error."""
    try:
        raw = read_at_most(options.file, LARGEST_FILE)
        results = read_results(raw, day_first=options.day_first, places=options.places)
    except Refusal as refusal:
        if refusal.code in _ANSWERS:
            refusal.message = f"{refusal.message}. {_ANSWERS[refusal.code]}"
        print(json.dumps(refusal.as_json()))
        raise
    print(json.dumps(results.file, indent=1))
    for note in results.notes:
        print(f"{tell_in_english(note)}.", file=sys.stderr)
    return 0
