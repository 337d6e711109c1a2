"""Scoring the hands of one round."""

from collections.abc import Mapping
from typing import NamedTuple

from companion.rules.arrangement import Arrangement, best_arrangement, lay_off
from companion.rules.cards import Card
from companion.rules.fact import Fact
from companion.rules.faults import require_meld
from companion.rules.going_down import go_down, with_spare
from companion.rules.hand import Hand
from companion.rules.house_rules import HouseRules
from companion.rules.melds import Meld, read_rummy
from companion.rules.packs import most_points, surplus
from companion.rules.refusal import Refusal


class Score(NamedTuple):
    hand: Hand
    arrangement: Arrangement
    declarer: bool
    # What the round adds to the total, after the bonus and the rule on the spare.
    points: int
    # Whether the hand is a Rummy that the house rules reward.
    rummy: bool

    @property
    def spare(self) -> Card | None:
        return self.arrangement.left[0] if self.declarer and self.arrangement.left else None


class Showdown(NamedTuple):
    scores: dict[str, Score]
    faults: dict[str, Refusal]

    @property
    def declared(self) -> Score | None:
        return next((score for score in self.scores.values() if score.declarer), None)


def score_round(hands: Mapping[str, Hand], down: str | None, rules: HouseRules) -> Showdown:
    """Score every hand, or refuse the first that is at fault."""
    showdown = review_round(hands, down, rules)
    for fault in showdown.faults.values():
        raise fault
    return showdown


def review_round(hands: Mapping[str, Hand], down: str | None, rules: HouseRules) -> Showdown:
    """Score the hands entered so far, keeping each one's fault apart from the others."""
    scores: dict[str, Score] = {}
    faults: dict[str, Refusal] = {}
    too_many = surplus({player: hand.shown for player, hand in hands.items()}, rules)
    for player in sorted(hands, key=lambda player: player != down):
        try:
            _count_cards(hands[player], rules, most_only=True)
            if player in too_many:
                raise too_many[player]
            declared = scores.get(down) if down else None
            scores[player] = score_hand(hands[player], rules, player == down, declared)
        except Refusal as fault:
            faults[player] = fault.about(player=player)
    if down in scores and rules.spare_counts == "unless_laid_on" and scores[down].spare:
        laid = (lay for score in scores.values() for lay in score.arrangement.laid_off)
        if any(lay.meld is None for lay in laid):
            scores[down] = scores[down]._replace(points=0)
    return Showdown({player: scores[player] for player in hands if player in scores}, faults)


def score_hand(hand: Hand, rules: HouseRules, declarer: bool, declared: Score | None) -> Score:
    """Score one hand: the declarer's, or another's against what was `declared`."""
    if hand.points is not None:
        _check_points(hand.points, rules, declarer)
        return Score(hand, Arrangement(points=hand.points), declarer, hand.points, rummy=False)
    _count_cards(hand, rules)
    arrangement = _arrange(hand, rules, declarer, declared)
    rummy = (
        arrangement.rummy and rules.rummy != "nothing" and (declarer or rules.rummy_for == "anyone")
    )
    points = arrangement.points
    if declarer and not rummy:
        if not arrangement.left:
            points = -rules.clean_bonus
        elif rules.spare_counts == "never":
            points = 0
    return Score(hand, arrangement, declarer, points, rummy)


def _arrange(hand: Hand, rules: HouseRules, declarer: bool, declared: Score | None) -> Arrangement:
    if hand.rummy:
        return Arrangement(rummy=True)
    spare = declared.spare if declared else None
    on_table: tuple[Meld, ...] = declared.arrangement.melds if declared else ()
    if hand.cards is not None:
        if declarer:
            return go_down(hand.cards, rules)
        return best_arrangement(hand.cards, rules, spare, melds=on_table)
    melds = tuple(require_meld(cards, rules) for cards in hand.melds or ())
    if len(melds) == 1 and (rummy := read_rummy(melds[0].cards, rules)):
        return Arrangement((rummy,), rummy=True)
    left = hand.left or ()
    rest = with_spare(left, rules) if declarer else lay_off(left, rules, spare, on_table)
    return rest._replace(melds=melds) if melds else rest


def _count_cards(hand: Hand, rules: HouseRules, *, most_only: bool = False) -> None:
    shown = len(hand.shown)
    exact = not most_only and hand.way in ("cards", "melds")
    if shown > rules.hand_size or (exact and shown < rules.hand_size):
        raise wrong_size(shown, rules)


def wrong_size(cards: int, rules: HouseRules) -> Refusal:
    return Refusal("card_count", Fact("wrong_hand_size", cards=cards, size=rules.hand_size))


def _check_points(points: int, rules: HouseRules, declarer: bool) -> None:
    most = most_points(rules, declarer=declarer)
    if not 0 <= points <= most:
        too_many = Fact("points_out_of_range", points=points, most=most, declarer=declarer)
        raise Refusal("points_out_of_range", too_many)
