"""What the hands in a photo come to, so that the screen that confirms them needs no rule."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field, StrictBool, StrictInt

from companion.game.draft import AT_MOST_A_TABLE, DOWN, WILD, Content, SlotName
from companion.game.entries import Frozen
from companion.game.table import Table
from companion.rules.arrangement import best_arrangement
from companion.rules.cards import Cards
from companion.rules.hand import CardText, Hand
from companion.rules.house_rules import HouseRules
from companion.rules.packs import copies
from companion.rules.readings import SHORTEST_MELD
from companion.rules.refusal import Refusal
from companion.rules.showdown import Score, score_hand
from companion.web.keypad_state import explained, keypad_state
from companion.words.language import _

MOST_HANDS, MOST_CARDS = 20, 120
Size = Literal["whole", "leftover", "short", "over"]


class SeenHand(Frozen):
    cards: Annotated[list[CardText], Field(max_length=MOST_CARDS)]
    # A player's id, 0 for nobody, or None until someone has said.
    holder: StrictInt | None = None
    # Whether someone has said that no card is missing from it.
    leftover: StrictBool = False

    @property
    def shown(self) -> Cards:
        return sum(self.cards, ())


class Seen(Frozen):
    hands: Annotated[list[SeenHand], Field(max_length=MOST_HANDS)]
    # The round as it stands without the photo.
    slots: Annotated[dict[SlotName, Content], AT_MOST_A_TABLE] = Field(default_factory=dict)
    # Who went down, if that has been chosen beside the photo.
    down: StrictInt | None = None

    @property
    def cut(self) -> str | None:
        return self.slots.get(WILD, Content()).wild


class _Judged(NamedTuple):
    size: Size
    # As it would be entered, unless it has to be mended first.
    hand: Hand | None
    held: Score | None
    going_down: Score | None

    def as_json(self, rules: HouseRules) -> dict[str, Any]:
        return {
            "size": self.size,
            "hand": self.hand and self.hand.model_dump(mode="json", exclude_none=True),
            "mayGoDown": self.size == "whole" and bool(self.going_down),
            "result": self.held and explained(self.held, rules, None),
            "melded": [str(card) for card in self._melded(rules)],
        }

    def _melded(self, rules: HouseRules) -> Cards:
        """The cards of a leftover that would come out of it, if its melds were laid down."""
        if not (self.held and self.size == "leftover"):
            return ()
        best = best_arrangement(self.held.hand.shown, rules)
        return sum((meld.cards for meld in best.melds), ()) if best.left else ()


def on_their_own(seen: Seen, rules: HouseRules) -> dict[str, Any]:
    """For Check a hand, which finds the melds in however few cards."""
    rules = rules.with_cut(seen.cut)
    hands = []
    for each in _judged(seen, rules):
        if each.held and each.size == "leftover":
            cards = each.held.hand.shown
            best = best_arrangement(cards, rules)
            melded = Score(Hand.model_construct(cards=cards), best, False, best.points)
            hands.append(each._replace(held=melded))
        else:
            hands.append(each)
    return {"hands": [each.as_json(rules) for each in hands], "tooMany": _too_many(seen, rules)}


def in_a_round(
    seen: Seen, table: Table, players: Mapping[str, int], looks: Mapping[str, int]
) -> dict[str, Any]:
    """With who went down, and each player's result if the photo's hands were entered."""
    rules = table.rules.with_cut(seen.cut)
    judged = _judged(seen, rules)
    names = {id_: name for name, id_ in players.items()}
    held = {
        hand.holder: each
        for hand, each in zip(seen.hands, judged, strict=True)
        if hand.holder and hand.holder in names
    }
    down, why = _who_went_down(seen, held, names)
    slots = seen.slots | {str(id_): Content.model_construct(hand=held[id_].hand) for id_ in held}
    slots[DOWN] = Content.model_construct(player=down)
    seats = keypad_state(table, players, slots, looks)["seats"]
    return {
        "hands": [each.as_json(rules) for each in judged],
        "tooMany": _too_many(seen, rules),
        "down": down,
        "why": why,
        "results": {seat["id"]: seat.get("result") for seat in seats},
    }


def _judged(seen: Seen, rules: HouseRules) -> list[_Judged]:
    any_whole = any(len(each.shown) >= rules.hand_size for each in seen.hands)
    # A true leftover lacks at least the melds that earn any credit.
    least_melded = SHORTEST_MELD * (2 if rules.variant.needs_sequences else 1)
    judged = []
    for each in seen.hands:
        cards = each.shown
        rules.deck.require_suits(cards)
        lacking = rules.hand_size - len(cards)
        if lacking < 0:
            judged.append(_Judged("over", None, None, None))
        elif lacking and (lacking < least_melded or any_whole) and not each.leftover:
            judged.append(_Judged("short", None, None, None))
        else:
            hand = (
                Hand.model_construct(left=cards) if lacking else Hand.model_construct(cards=cards)
            )
            scores = (_score(hand, rules, declarer) for declarer in (False, True))
            judged.append(_Judged("leftover" if lacking else "whole", hand, *scores))
    return judged


def _score(hand: Hand, rules: HouseRules, declarer: bool) -> Score | None:
    try:
        return score_hand(hand, rules, declarer, None)
    except Refusal:
        return None


def _too_many(seen: Seen, rules: HouseRules) -> list[str]:
    """The cards that are on the table more often than in the packs."""
    replaced = {str(each.holder) for each in seen.hands}
    entered = [slot.hand for name, slot in seen.slots.items() if slot.hand and name not in replaced]
    hands: Sequence[Hand | SeenHand] = [*entered, *(h for h in seen.hands if h.holder != 0)]
    counts = Counter(card for hand in hands for card in hand.shown)
    return [str(card) for card, count in counts.items() if count > copies(card, rules)]


def _who_went_down(
    seen: Seen, held: Mapping[int, _Judged], names: Mapping[int, str]
) -> tuple[int | None, str | None]:
    """A player's id, 0 for nobody or None to ask, and the reason if it is not plain."""
    if seen.down == 0 or seen.down in names:
        return seen.down, None
    named = seen.slots.get(DOWN, Content()).player
    if named != 0 and named not in names:
        named = None
    # A hand that has yet to be mended may well turn out to go down. "Nobody" does not stand
    # against a hand that can, as Points only says so too.
    if named and not (named in held and held[named].held and not held[named].going_down):
        return named, None
    able = {
        id_: (not score.rummy, score.points)
        for id_, each in held.items()
        if each.size == "whole" and (score := each.going_down)
    }
    if not able:
        return named, None
    lowest, *level = (id_ for id_ in able if able[id_] == min(able.values()))
    if level:
        return None, _("More than one hand could end the round.")
    if named:
        return lowest, _(
            "{player} was named, but that hand cannot end the round.", player=names[named]
        )
    if len(able) > 1:
        return lowest, _(
            "More than one hand could end the round, and {player} has the lowest.",
            player=names[lowest],
        )
    return lowest, None
