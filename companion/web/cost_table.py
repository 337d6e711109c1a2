"""What each card costs under each spare, for a phone to look up while its line is down.

Every figure is the scorer's answer for a small made-up round, so no rule is written twice.
static/js/provisional.js reads the table.
"""

from typing import Any

from companion.game.entries import FalseCall
from companion.game.play import play, sit_down, total_after
from companion.rules.cards import Card
from companion.rules.hand import Hand
from companion.rules.house_rules import HouseRules
from companion.rules.packs import legal_spares, ranks_in_play
from companion.rules.showdown import review_round, score_hand

_DECLARER, _OTHER = "declarer", "other"
_ABOVE_ANY_TOTAL = 10**9


def cost_table(rules: HouseRules) -> dict[str, Any]:
    called = play(sit_down((_DECLARER, _OTHER), rules), FalseCall(player=_DECLARER), 1)
    return {
        "ranks": {
            str(card): score_hand(_left(card), rules, False, None).points
            for card in ranks_in_play(rules)
        },
        "spares": {str(card): _spare(card, rules) for card in legal_spares(rules)},
        "noSpare": score_hand(_left(), rules, True, None).points,
        "rummy": {who: _rummy(rules, declarer=who == _DECLARER) for who in (_DECLARER, _OTHER)},
        "falseCall": called.table.seat(_DECLARER).total,
        "limit": rules.limit,
    }


def _left(*cards: Card) -> Hand:
    return Hand.model_construct(left=cards)


def _spare(spare: Card, rules: HouseRules) -> dict[str, Any]:
    """Its own cost, `alone` or `laidOn`, and the cost of each rank that it `takes`."""
    declared = score_hand(_left(spare), rules, True, None)
    scores = {c: score_hand(_left(c), rules, False, declared) for c in ranks_in_play(rules)}
    takes = [card for card, score in scores.items() if score.arrangement.laid_off]
    laid_on = review_round({_DECLARER: _left(spare), _OTHER: _left(*takes)}, _DECLARER, rules)
    return {
        "alone": declared.points,
        "laidOn": laid_on.scores[_DECLARER].points,
        "takes": {str(card): scores[card].points for card in takes},
    }


def _rummy(rules: HouseRules, *, declarer: bool) -> dict[str, Any]:
    score = score_hand(Hand(rummy=True), rules, declarer, None)
    if not score.rummy:
        return {"points": score.points}
    return {"points": score.points, "rummy": True, "atMost": total_after(_ABOVE_ANY_TOTAL, score)}
