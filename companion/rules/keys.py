"""What a keypad needs to know of a game, as plain data."""

from typing import Any

from companion.rules.house_rules import HouseRules
from companion.rules.packs import legal_spares
from companion.rules.showdown import score_hand


def keys(rules: HouseRules) -> dict[str, Any]:
    variant, pack = rules.variant, rules.deck
    cards = {
        "pack": pack.name,
        "ranks": [str(card) for card in pack.bare_ranks],
        "suits": list(pack.suits),
        "jokers": bool(rules.jokers),
        "wildCard": rules.wild_card,
        "handSize": rules.hand_size,
        "spares": [str(card) for card in legal_spares(rules)],
        "laysOnMelds": rules.lays_on_melds,
        "cutsWild": variant.cuts_wild,
    }
    return {
        "cards": cards if variant.has_cards else None,
        "ways": list(variant.ways),
        "falseCalls": variant.has_false_calls,
        "declarer": _seat(rules, declarer=True),
        "other": _seat(rules, declarer=False),
    }


def _seat(rules: HouseRules, *, declarer: bool) -> dict[str, Any]:
    least, most = rules.variant.typed_points(rules, declarer)
    special = []
    for hand in rules.variant.special_hands(rules, declarer):
        score = score_hand(hand, rules, declarer, None)
        effect = {"points": score.points, "resets": score.resets, "wins": score.wins}
        special.append({"hand": hand.model_dump(exclude_none=True), **effect})
    return {"leastPoints": least, "mostPoints": most, "special": special}
