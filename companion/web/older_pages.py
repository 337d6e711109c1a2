"""A board from format 1's release does not reload itself, so it must be kept up to date."""

from collections.abc import Mapping
from typing import Any

from flask import request

_OLD_NAMES = {"changeCount": "pulse", "replayKey": "stamp"}


def page_has(name: str) -> str | None:
    """The change count or replay key that the asking page last saw, under either name."""
    return request.args.get(name, request.args.get(_OLD_NAMES[name]))


def as_the_page_reads_it(state: Mapping[str, Any]) -> dict[str, Any]:
    if _OLD_NAMES["replayKey"] not in request.args:
        return dict(state)
    for seat in state["seats"]:
        for group in seat.get("result", {}).get("groups", ()):
            group["says"] = group["verdict"]
    return {**state, **{old: state[name] for name, old in _OLD_NAMES.items()}}
