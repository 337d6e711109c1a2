"""A hand on its own, for settling an argument."""

from typing import NamedTuple

from companion.rules.arrangement import Arrangement, best_arrangement
from companion.rules.cards import Card
from companion.rules.fact import Fact
from companion.rules.going_down import go_down, with_spare
from companion.rules.house_rules import HouseRules
from companion.rules.packs import surplus
from companion.rules.refusal import Refusal
from companion.rules.showdown import wrong_size
from companion.rules.typed_cards import parse_cards


class Verdict(NamedTuple):
    best: Arrangement
    # How the hand goes down, if it may.
    down: Arrangement | None
    going_down: Fact


def judge_hand(text: str, spare_text: str, rules: HouseRules) -> Verdict:
    cards, spare = parse_cards(text), _read_spare(spare_text, rules)
    if not 0 < len(cards) <= rules.hand_size:
        raise wrong_size(len(cards), rules)
    for fault in surplus({"": cards}, rules).values():
        raise fault
    best = best_arrangement(cards, rules, spare)
    if len(cards) < rules.hand_size:
        return Verdict(
            best, None, Fact("may_not_go_down", why=wrong_size(len(cards), rules).reason)
        )
    try:
        down = go_down(cards, rules)
    except Refusal as fault:
        return Verdict(best, None, Fact("may_not_go_down", why=fault.reason))
    return Verdict(best, down, Fact("may_go_down", how=down))


def _read_spare(text: str, rules: HouseRules) -> Card | None:
    spare = parse_cards(text)
    if len(spare) > 1:
        raise Refusal("card_count", Fact("spare_is_one_card"))
    with_spare(spare, rules)
    return spare[0] if spare else None
