"""Which of the colours and marks in static/css/05-colours.css each player has."""

from collections.abc import Iterable

LOOKS = 12


def looks_apart(arrivals: Iterable[int]) -> list[int]:
    """A look for each, from the order in which their group came to know them.

    In a group of more than twelve, one who finds their own look taken borrows a free one.
    """
    looks: list[int] = []
    for arrival in arrivals:
        own = arrival % LOOKS
        free = set(range(LOOKS)).difference(looks)
        looks.append(own if own in free else max(free, default=own))
    return looks
