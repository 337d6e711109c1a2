"""One round of rummy. The names exported here are the public Python interface."""

from companion.rules.arrangement import Arrangement, best_arrangement
from companion.rules.cards import Card
from companion.rules.house_rules import HouseRules
from companion.rules.melds import is_meld
from companion.rules.refusal import Refusal
from companion.rules.typed_cards import parse_cards

__all__ = [
    "Arrangement",
    "Card",
    "HouseRules",
    "Refusal",
    "best_arrangement",
    "is_meld",
    "parse_cards",
]
