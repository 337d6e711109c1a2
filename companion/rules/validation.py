"""Turning pydantic's complaints into refusals that name the entry and the player."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING, TypeVar

from pydantic import TypeAdapter, ValidationError

from companion.rules.fact import Fact
from companion.rules.refusal import Refusal
from companion.rules.typed_text import excerpt

if TYPE_CHECKING:
    from companion.rules.house_rules import HouseRules
    from companion.rules.variants import Variant

T = TypeVar("T")


def validated(shape: TypeAdapter[T], data: object, variant: Variant | None = None) -> T:
    """Cards and rules are read as those of the variant, or else of seven-card rummy."""
    try:
        return shape.validate_python(data, context=variant)
    except ValidationError as error:
        raise _refusal(error) from None


def changed(rules: HouseRules, changes: dict[str, object]) -> HouseRules:
    # Decimals belong to their currency, and do not pass to another.
    kept = rules.decimals if changes.get("currency", rules.currency) == rules.currency else None
    if "game" in changes and rules.declared["game"].read("game", changes["game"]) != rules.game:
        raise Refusal("rule_is_fixed", Fact("game_is_fixed"))
    try:
        return rules.model_validate(dict(rules) | {"decimals": kept} | changes)
    except ValidationError as error:
        raise _refusal(error) from None


def _refusal(error: ValidationError) -> Refusal:
    fault = error.errors()[0]
    path = fault["loc"]
    following = dict(pairwise(path))
    field = next((part for part in reversed(path) if isinstance(part, str)), None)
    context = fault.get("ctx", {})
    cause = context.get("error")
    if not isinstance(cause, Refusal):
        details = {"field": field, "tag": context.get("tag"), "detail": fault["msg"]}
        cause = Refusal("malformed", Fact("malformed", problem=fault["type"], **details))
    entry, player = following.get("log"), following.get("hands")
    return cause.about(
        entry=entry + 1 if isinstance(entry, int) else None,
        player=excerpt(player) if player is not None else None,
    )
