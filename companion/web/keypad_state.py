"""All that the keypad shows, worked out here so that the browser needs to know no rule."""

from collections.abc import Mapping
from typing import Any

from companion.game.draft import Content, as_round
from companion.game.play import after_round, total_after
from companion.game.table import Table
from companion.rules import advice
from companion.rules.cards import Card
from companion.rules.going_down import FALSE_CALLS, with_spare
from companion.rules.hand import Hand
from companion.rules.house_rules import HouseRules
from companion.rules.packs import most_points, ranks_in_play, used_up
from companion.rules.refusal import Refusal
from companion.rules.showdown import Score, Showdown, review_round
from companion.web.cost_table import cost_table
from companion.words.cards import meld_verdict, offer
from companion.words.language import cached_by_language
from companion.words.phrases import full_stop
from companion.words.telling import tell


def keypad_state(
    table: Table, players: Mapping[str, int], slots: Mapping[str, Content], looks: Mapping[str, int]
) -> dict[str, Any]:
    rules = table.rules
    entry = as_round(slots, players)
    showdown = review_round(
        entry.hands, entry.down, rules, entry.wild if rules.variant.cuts_wild else None
    )
    # A position that no entry has, so that only exits caused by this round are shown.
    complete = players and len(showdown.scores) == len(players)
    after = after_round(table, showdown.scores, entry.down, -1) if complete else None
    seats = []
    for name, id_ in players.items():
        seat: dict[str, Any] = {
            "id": id_,
            "name": name,
            "look": looks[name],
            "total": table.seat(name).total,
        }
        if name in entry.hands:
            seat["result"] = _result(name, entry.hands[name], showdown, table, name == entry.down)
        if after:
            seat["result"] |= {"out": bool(after.seat(name).out), "wins": name in after.winners}
        seats.append(seat)
    shown = {name: hand.shown for name, hand in entry.hands.items()}
    return {
        "number": table.rounds + 1,
        "seats": seats,
        "usedUp": [str(card) for card in used_up(shown, rules)],
        "keys": _keys(rules),
    }


@cached_by_language
def _keys(rules: HouseRules) -> dict[str, Any]:
    return {
        "handSize": rules.hand_size,
        "jokers": bool(rules.jokers),
        "wilds": wilds(rules),
        "notSpares": _not_spares(rules),
        "mostPoints": most_points(rules, declarer=False),
        "mostSpare": most_points(rules, declarer=True),
        "laysOnMelds": rules.lays_on_melds,
        "rummyFor": "nobody" if rules.rummy == "nothing" else rules.rummy_for,
        # The table prices a spare and a Rummy.
        "costs": cost_table(rules) if "rummy" in rules.variant.ways else None,
    }


def wilds(rules: HouseRules) -> list[str]:
    return [str(card) for card in ranks_in_play(rules) if rules.is_wild(card)]


def _not_spares(rules: HouseRules) -> dict[str, str]:
    """Why each may not be the spare, so that its key can say so with no connection."""
    reasons = {}
    for card in ranks_in_play(rules):
        try:
            with_spare((card,), rules)
        except Refusal as refusal:
            reasons[str(card)] = full_stop(tell(refusal.reason))
    return reasons


def _result(name: str, hand: Hand, showdown: Showdown, table: Table, down: bool) -> dict[str, Any]:
    verdicts = [advice.group_verdict(cards, table.rules) for cards in hand.melds or ()]
    result: dict[str, Any] = {"groups": [{"ok": ok, "verdict": tell(why)} for ok, why in verdicts]}
    if fault := showdown.faults.get(name):
        return result | {
            "fault": tell(fault.reason),
            "code": fault.code,
            "falseCall": down and fault.code in FALSE_CALLS,
        }
    score = showdown.scores[name]
    total = total_after(table.seat(name).total, score)
    return result | {"total": total} | _explained(score, table.rules, showdown.declared)


def _explained(score: Score, rules: HouseRules, declared: Score | None) -> dict[str, Any]:
    arrangement = score.arrangement
    question = advice.question(score, rules, declared)
    better = advice.better_hand(score, rules, declared)
    return {
        "points": score.points,
        "rummy": score.rummy,
        "melds": [_texts(meld.cards) for meld in arrangement.melds],
        "verdicts": [meld_verdict(meld) for meld in arrangement.melds],
        "laid": _texts(tuple(lay.card for lay in arrangement.laid_off)),
        "left": _texts(arrangement.left),
        "sum": tell(advice.reckoning(score, rules)),
        "question": tell(question) if question else None,
        "better": offer(better, rules.game) if better else None,
    }


def _texts(cards: tuple[Card, ...]) -> list[str]:
    return [str(card) for card in cards]
