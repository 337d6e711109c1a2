"""Photos through a real server, and how well a folder of labelled ones is read."""

import json
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path

from companion.photo.reading import read_photo
from companion.rules.cards import RANKS


def accuracy(folder):
    """labels.json gives each file's cards, as "5H 10S JK", or only their ranks, as "5 10"."""
    tallies = defaultdict(Counter)
    for name, label in json.loads((folder / "labels.json").read_text()).items():
        wanted = Counter(label.split())
        reading = read_photo((folder / name).read_bytes())
        seen = [each for hand in reading.hands for each in hand]
        only_ranks = wanted.keys() <= set(RANKS.values())
        found = Counter(
            str(each.card._replace(suit="") if only_ranks else each.card) for each in seen
        )
        missed, added = wanted - found, found - wanted
        if missed or added:
            print(f"  {name}: missed [{' '.join(missed.elements())}]", end=", ")
            print(f"added [{' '.join(added.elements())}]")
        tallies[re.split(r"[-_.\d]", name)[0]].update(
            photos=1,
            exact=wanted == found,
            cards=wanted.total(),
            found=(wanted & found).total(),
            added=added.total(),
            flagged=sum(each.doubtful for each in seen),
        )
    line = (
        "{found} of {cards} cards found, {added} wrongly added, {flagged} flagged, "
        "{exact} of {photos} photos exact"
    )
    for kind, tally in tallies.items():
        print(f"  {kind}*: {line.format_map(tally)}")


if __name__ == "__main__":
    accuracy(Path(sys.argv[1]))
