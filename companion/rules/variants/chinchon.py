"""Chinchón: seven-card rummy with Spanish cards, in which a hand in one sequence wins."""

from __future__ import annotations

from typing import TYPE_CHECKING

from companion.rules.arrangement import Arrangement
from companion.rules.cards import SOTA, Card
from companion.rules.declaration import Rule
from companion.rules.fact import Fact
from companion.rules.hand import Hand
from companion.rules.pack import SPANISH_40, SPANISH_48
from companion.rules.refusal import Refusal
from companion.rules.showdown import Score, arranged
from companion.rules.variants.base import Variant

if TYPE_CHECKING:
    from companion.rules.house_rules import HouseRules


class Chinchon(Variant):
    name = "chinchon"
    pack = SPANISH_48
    own_rules = (
        *("pack", "packs", "jokers", "wild_card", "max_wilds", "wild_points", "pictures"),
        *("spare_max", "lay_off", "clean_bonus", "wild_rummy_bonus", "false_call_points"),
    )
    narrower = {"lay_off": Rule("choice", "counting", choices=("melds", "none"))}
    defaults = {
        **{"pack": SPANISH_40.name, "packs": 1, "wild_card": "1O", "max_wilds": 1},
        **{"wild_points": 25, "spare_max": 5, "lay_off": "melds", "clean_bonus": 10},
        **{"limit": 101, "buy_backs": 1},
    }
    fixed = {"wild_rank": None, "aces": "low", "rummy": "wins", "rummy_for": "declarer"}
    presets = {"chinchon": {}, "chinchon_48": {"pack": SPANISH_48.name, "jokers": 2}}
    ways = ("left", "cards", "melds", "rummy", "with_wild", "points")
    has_false_calls = True
    # What one pack leaves for the four players that it serves.
    thin_stock = 11

    def check_rules(self, rules: HouseRules) -> None:
        if rules.pictures == "in_order" and rules.deck is not SPANISH_40:
            raise Refusal("bad_rule", Fact("in_order_needs_forty"))

    def packs_for(self, players: int) -> int:
        return 1 if players <= 4 else 2

    def value(self, card: Card, rules: HouseRules) -> int:
        if rules.is_wild(card):
            return rules.wild_points
        if card.rank < SOTA:
            return card.rank
        return {"ten": 10, "numbered": card.rank, "in_order": card.rank - 2}[rules.pictures]

    def may_be_spare(self, card: Card, rules: HouseRules) -> bool:
        return rules.spare_max > 0 and rules.points(card) <= rules.spare_max

    def spare_fault(self, card: Card, rules: HouseRules) -> Fact:
        if not rules.spare_max:
            return super().spare_fault(card, rules)
        return Fact("spare_too_dear", card=card, points=rules.points(card), most=rules.spare_max)

    def allows_lay_offs(self, declared: Score | None) -> bool:
        return bool(declared and (declared.spare or declared.hand.points))

    def score(self, hand: Hand, rules: HouseRules, declarer: bool, declared: Score | None) -> Score:
        if hand.with_wild and not rules.has_wilds:
            raise Refusal("bad_hand", Fact("no_wild_to_stand_in"))
        best = arranged(hand, rules, declarer, declared)
        if not declarer or best.left:
            return Score(hand, best, declarer, best.points)
        if best.rummy and (hand.with_wild or _has_stand_in(best)):
            return Score(hand, best, declarer, -rules.wild_rummy_bonus, rummy=True)
        return Score(hand, best, declarer, -rules.clean_bonus, best.rummy, wins=best.rummy)

    def explain(self, score: Score, rules: HouseRules) -> Fact | None:
        if score.wins:
            return Fact("chinchon_wins")
        if score.rummy:
            return Fact("chinchon_with_a_wild", bonus=-score.points)
        return Fact("chinchon_only_for_the_closer") if score.arrangement.rummy else None

    def verdict(self, down: Arrangement, rules: HouseRules) -> Fact:
        return Fact("may_close", how=down, with_wild=_has_stand_in(down))

    def special_hands(self, rules: HouseRules, declarer: bool) -> list[Hand]:
        with_wild = [Hand(rummy=True, with_wild=True)] if rules.has_wilds else []
        return [Hand(rummy=True), *with_wild] if declarer else []


def _has_stand_in(arrangement: Arrangement) -> bool:
    return any(any(meld.stands_for) for meld in arrangement.melds)
