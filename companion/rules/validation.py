"""Turning pydantic's complaints into refusals that name the entry and the player."""

from itertools import pairwise
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from companion.rules.house_rules import HouseRules
from companion.rules.refusal import Refusal
from companion.rules.words import quoted

T = TypeVar("T")
_HOUSE_RULES = TypeAdapter(HouseRules)


def validated(shape: TypeAdapter[T], data: object) -> T:
    try:
        return shape.validate_python(data)
    except ValidationError as error:
        raise _refusal(error) from None


def changed(rules: HouseRules, changes: dict[str, object]) -> HouseRules:
    # Decimals belong to their currency, and do not pass to another.
    kept = rules.decimals if changes.get("currency", rules.currency) == rules.currency else None
    return validated(_HOUSE_RULES, dict(rules) | {"decimals": kept} | changes)


def _refusal(error: ValidationError) -> Refusal:
    fault = error.errors()[0]
    path = fault["loc"]
    following = dict(pairwise(path))
    field = quoted(next((part for part in reversed(path) if isinstance(part, str)), "the data"))
    cause = fault.get("ctx", {}).get("error")
    if not isinstance(cause, Refusal):
        message = {
            "missing": f"{field} is missing",
            "extra_forbidden": f"There is no field called {field}",
            "union_tag_not_found": "An entry needs a “type”",
            "union_tag_invalid": f"{quoted(fault.get('ctx', {}).get('tag'))} is not a type of "
            "entry that can stand here",
            "model_type": f"{field} should be an object",
            "model_attributes_type": f"{field} should be an object",
            "tuple_type": f"{field} should be a list",
        }.get(fault["type"], f"{field}: {fault['msg']}")
        cause = Refusal("malformed", message)
    entry, player = following.get("log"), following.get("hands")
    return cause.about(
        entry=entry + 1 if isinstance(entry, int) else None,
        player=quoted(player)[1:-1] if player is not None else None,
    )
