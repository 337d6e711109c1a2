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
    renamed = {old: state[name] for name, old in _OLD_NAMES.items()}
    return {**state, **renamed, "keys": _old_keys(state["keys"])}


def _old_keys(keys: dict[str, Any]) -> dict[str, Any]:
    declarer, other = keys["declarer"] or keys["other"], keys["other"]
    rummy_for = "anyone" if other["special"] else "declarer" if declarer["special"] else "nobody"
    return keys | {
        "spares": list(keys["costs"]["spares"]),
        "mostPoints": other["most"],
        "mostSpare": declarer["most"],
        "rummyFor": rummy_for,
    }
