"""What to say about a legal hand: its sum, whether it looks like a slip, and what is better."""

from companion.rules.arrangement import best_arrangement
from companion.rules.cards import Card, faces, rank_name, rank_plural
from companion.rules.faults import require_meld
from companion.rules.hand import Hand
from companion.rules.house_rules import HouseRules
from companion.rules.melds import Meld, is_meld
from companion.rules.readings import SHORTEST_MELD
from companion.rules.refusal import Refusal
from companion.rules.showdown import Score, score_hand
from companion.rules.words import a, counted, listed


def reckoning(score: Score, rules: HouseRules) -> str:
    """The sum behind the points."""
    left = score.arrangement.left
    if score.rummy:
        return "Rummy! It wins the game" if rules.rummy == "wins" else "Rummy! It clears the total"
    if score.hand.way == "points":
        return f"Entered as {score.points}"
    if score.spare and score.points == score.arrangement.points:
        return f"The spare counts {score.points}"
    if score.spare:
        never = rules.spare_counts == "never"
        return "The spare never counts" if never else "The spare was laid on, so it does not count"
    if score.points < 0:
        return f"No spare: a bonus of {-score.points}"
    if not left:
        return "No spare" if score.declarer else "Nothing left to count"
    terms = " + ".join(str(rules.points(card)) for card in left)
    return f"{terms} = {score.points}" if len(left) > 1 else f"Counts {terms}"


def meld_verdict(meld: Meld) -> str:
    stand_ins = [
        f"the {card.face} stands for "
        + (f"the {other.face}" if other.suit else a(rank_name(other.rank)))
        for card, other in zip(meld.cards, meld.stands_for, strict=True)
        if other
    ]
    return f"{meld.name.capitalize()}: {listed(stand_ins)}" if stand_ins else meld.name.capitalize()


def group_verdict(cards: tuple[Card, ...], rules: HouseRules) -> tuple[bool, str]:
    try:
        return True, meld_verdict(require_meld(cards, rules))
    except Refusal as fault:
        return False, fault.message


def better_hand(score: Score, rules: HouseRules, declared: Score | None) -> Score | None:
    """The engine's own arrangement, if it beats the melds that a player declared."""
    if score.hand.way != "melds" or score.rummy or any(card.bare for card in score.hand.shown):
        return None
    whole = Hand.model_construct(cards=score.hand.shown)
    best = score_hand(whole, rules, score.declarer, declared)
    return best if best.rummy or best.points < score.points else None


def offer(better: Score) -> str:
    if better.rummy:
        return "These cards are a Rummy"
    melds = listed(faces(meld.cards) for meld in better.arrangement.melds)
    return f"These cards could count {better.points}{f', with {melds}' if melds else ''}"


def question(score: Score, rules: HouseRules, declared: Score | None) -> str | None:
    """What to ask about a hand that is legal but looks like a slip."""
    if score.declarer:
        typed = score.hand.points and rules.spare_counts == "never"
        return "The spare never counts in this game. Should this be 0?" if typed else None
    if score.hand.way != "left":
        return None
    left = score.hand.shown
    if meld := _meld_in(score.arrangement.left, rules):
        return f"{meld} Was it left over, or melded?"
    melds_shown = bool(declared and declared.arrangement.melds)
    if rules.lays_on_melds and melds_shown and any(card.bare for card in left):
        return "A card with no suit cannot be laid on a meld. Could any of these be?"
    laid_at_table = rules.lays_on_melds and not melds_shown
    if 0 < rules.hand_size - len(left) < SHORTEST_MELD and not laid_at_table:
        cards = counted(len(left), "card").capitalize()
        return f"{cards} left means a meld of fewer than three. Is a card missing?"
    return None


def _meld_in(left: tuple[Card, ...], rules: HouseRules) -> str | None:
    if not any(card.bare for card in left):
        melds = best_arrangement(left, rules).melds
        return f"{faces(melds[0].cards)} is {melds[0].name}." if melds else None
    wilds = [Card(0) for card in left if rules.is_wild(card)]
    for rank in sorted({card.rank for card in left if card.rank}, reverse=True):
        # Unknown suits are taken to differ.
        alike = [card for card in left if card.rank == rank]
        trial = [Card(rank, suit) for _, suit in zip(alike, "SHC", strict=False)]
        if is_meld((trial if rank == rules.wild else trial + wilds)[:SHORTEST_MELD], rules):
            return f"That holds a set of {rank_plural(rank)}."
    return None
