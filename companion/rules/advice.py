"""What to say about a legal hand: its sum, whether it looks like a slip, and what is better."""

from companion.rules.arrangement import best_arrangement
from companion.rules.cards import JOKER, Card
from companion.rules.fact import Fact
from companion.rules.faults import require_meld
from companion.rules.hand import Hand
from companion.rules.house_rules import HouseRules
from companion.rules.melds import is_meld
from companion.rules.readings import SHORTEST_MELD
from companion.rules.refusal import Refusal
from companion.rules.showdown import Score, score_hand


def reckoning(score: Score, rules: HouseRules) -> Fact:
    """The sum behind the points."""
    left = score.arrangement.left
    rules = rules.with_cut(score.cut)
    if particular := rules.variant.explain(score, rules):
        return particular
    if score.hand.way == "points":
        return Fact("entered_as", points=score.points)
    if score.spare and score.points == score.arrangement.points:
        return Fact("spare_counts", points=score.points)
    if score.spare:
        never = rules.spare_counts == "never"
        return Fact("spare_never_counts") if never else Fact("spare_laid_on")
    if score.points < 0:
        return Fact("clean_bonus", points=-score.points)
    if not left:
        return Fact("no_spare") if score.declarer else Fact("nothing_to_count")
    return Fact("leftover_sum", terms=[rules.points(card) for card in left])


def group_verdict(cards: tuple[Card, ...], rules: HouseRules) -> tuple[bool, Fact | str]:
    try:
        return True, Fact("is_a_meld", meld=require_meld(cards, rules))
    except Refusal as fault:
        return False, fault.reason


def better_hand(score: Score, rules: HouseRules, declared: Score | None) -> Score | None:
    """The engine's own arrangement, if it beats the melds that a player declared."""
    if score.hand.way != "melds" or score.rummy or any(card.bare for card in score.hand.shown):
        return None
    whole = Hand.model_construct(cards=score.hand.shown)
    best = score_hand(whole, rules.with_cut(score.cut), score.declarer, declared)
    return best if best.resets or best.wins or best.points < score.points else None


def question(score: Score, rules: HouseRules, declared: Score | None) -> Fact | None:
    """What to ask about a hand that is legal but looks like a slip."""
    if score.declarer:
        typed = score.hand.points and rules.spare_counts == "never"
        return Fact("points_for_a_free_spare") if typed else None
    if score.hand.way != "left":
        return None
    left = score.hand.shown
    # Where melds earn nothing without sequences, a leftover may well hold some.
    if not rules.variant.needs_sequences and (meld := _meld_in(score.arrangement.left, rules)):
        return meld
    lays_on_melds = rules.lays_on_melds and rules.variant.allows_lay_offs(declared)
    melds_shown = bool(declared and declared.arrangement.melds)
    if lays_on_melds and melds_shown and any(card.bare for card in left):
        return Fact("no_suits_to_lay_off")
    laid_at_table = lays_on_melds and not melds_shown
    if 0 < rules.hand_size - len(left) < SHORTEST_MELD and not laid_at_table:
        return Fact("too_few_melded", left=len(left))
    return None


def _meld_in(left: tuple[Card, ...], rules: HouseRules) -> Fact | None:
    if not any(card.bare for card in left):
        melds = best_arrangement(left, rules).melds
        return Fact("meld_left_over", meld=melds[0]) if melds else None
    wilds = [JOKER for card in left if rules.is_wild(card)]
    for rank in sorted({card.rank for card in left if card.rank}, reverse=True):
        # Unknown suits are taken to differ.
        alike = [c for c in left if c.rank == rank and (rank == rules.wild or not rules.is_wild(c))]
        if len(alike) + len(wilds) < SHORTEST_MELD:
            continue
        trial = [
            c._replace(suit=suit) for c, suit in zip(alike, rules.deck.suits[1:], strict=False)
        ]
        if is_meld((trial if rank == rules.wild else trial + wilds)[:SHORTEST_MELD], rules):
            return Fact("set_left_over", like=alike[0]._replace(suit=""))
    return None
