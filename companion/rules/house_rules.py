"""Every house rule, declared once. The defaults are the classic game."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, model_validator

from companion.rules.cards import JOKER, RANKS, Card, rank_name, rank_plural
from companion.rules.declaration import Rule
from companion.rules.refusal import Refusal
from companion.rules.units import MOST_DECIMALS, Unit
from companion.rules.words import quoted

MOST_MONEY = 100_000_000
MAIN, CARDS, MELDS, COUNTING = "The game", "The cards", "Melds", "Going down and counting"
RUMMY, OUT, MONEY = "Rummy", "Going out and buying back", "More about money"
_RANK_OF: dict[str | None, int] = {text: rank for rank, text in RANKS.items()}


class HouseRules(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    # fmt: off
    limit: Annotated[int, Rule(
        "number", MAIN, "Limit", "A player is out when their total reaches this.", 10, 10_000,
    )] = 100
    currency: Annotated[str | None, Rule(
        "currency", MAIN, "Currency", "What the stakes are paid in.", empty="Counters",
    )] = None
    stake: Annotated[int, Rule(
        "money", MAIN, "Stake", "Each player pays this into the kitty, every round.",
        0, MOST_MONEY,
    )] = 0
    declarer_exempt: Annotated[bool, Rule(
        "switch", MAIN, "Going down earns a free round",
        "Whoever went down pays no stake for the next round.",
    )] = False
    pot_shares: Annotated[tuple[int, ...], Rule(
        "shares", MAIN, "Split of the pot",
        "1 is winner takes all; 2:1 or 70/30 is between the last two. Up to five places.",
    )] = (1,)

    packs: Annotated[int, Rule(
        "number", CARDS, "Packs", "How many packs are shuffled together.", 1, 4,
    )] = 2
    jokers: Annotated[int, Rule(
        "number", CARDS, "Jokers", "How many in all. Jokers are always wild.", 0, 8,
    )] = 0
    hand_size: Annotated[int, Rule(
        "number", CARDS, "Cards in a hand", "How many each player is dealt.", 7, 10,
    )] = 7
    wild_rank: Annotated[str | None, Rule(
        "choice", CARDS, "Wild rank", "Every card of this rank can stand for any card.",
        choices={text: rank_plural(rank).capitalize() for rank, text in RANKS.items()},
        empty="No rank is wild",
    )] = "2"

    max_wilds: Annotated[int | None, Rule(
        "number", MELDS, "Most wilds in a meld",
        "A wild card that stands as itself is not counted.", 1, 100, empty="Any number",
    )] = None
    aces: Annotated[str, Rule(
        "choice", MELDS, "Aces in a sequence", "Low is A-2-3, high is Q-K-A, the corner is K-A-2.",
        choices={"high_or_low": "High or low", "low": "Low only",
                 "round_the_corner": "Round the corner too"},
    )] = "high_or_low"
    set_repeats_suits: Annotated[bool, Rule(
        "switch", MELDS, "A set may repeat a suit",
        "Without this, a set is three or four cards, all of different suits.",
    )] = True

    ace_points: Annotated[int, Rule(
        "number", COUNTING, "An ace counts", "Points for an ace left over.", 0, 100,
    )] = 1
    picture_points: Annotated[int, Rule(
        "number", COUNTING, "A picture counts", "Points for a jack, queen or king.", 0, 100,
    )] = 10
    wild_points: Annotated[int, Rule(
        "number", COUNTING, "A wild counts", "Points for a wild left over.", 0, 100,
    )] = 0
    spare_max: Annotated[int, Rule(
        "number", COUNTING, "Highest spare",
        "The one card that may be left when going down. An ace is low, and a wild will do.", 0, 13,
        choices={0: "No spare allowed"} | {rank: rank_name(rank).capitalize() for rank in RANKS},
    )] = 7
    spare_counts: Annotated[str, Rule(
        "choice", COUNTING, "The spare counts", "Whether it counts against whoever went down.",
        choices={"always": "Always", "unless_laid_on": "Unless someone lays off on it",
                 "never": "Never"},
    )] = "always"
    lay_off: Annotated[str, Rule(
        "choice", COUNTING, "Laying off", "Where the others may get rid of leftover cards.",
        choices={"spare": "On the spare", "melds": "On the declarer's melds",
                 "both": "On the spare and the melds", "none": "Nowhere"},
    )] = "spare"
    clean_bonus: Annotated[int, Rule(
        "number", COUNTING, "Bonus for no spare",
        "Taken off the total of a player who goes down with every card melded.", 0, 1_000,
    )] = 0
    false_call_points: Annotated[int, Rule(
        "number", COUNTING, "A false call costs",
        "Points for going down with a hand that may not.", 0, 1_000,
    )] = 0

    rummy: Annotated[str, Rule(
        "choice", RUMMY, "A Rummy", "A Rummy is a whole hand in one sequence.",
        choices={"resets": "Takes the total back to 0", "wins": "Wins the game",
                 "nothing": "Is an ordinary hand"},
    )] = "resets"
    rummy_wilds: Annotated[bool, Rule(
        "switch", RUMMY, "A Rummy may hold wilds", "Without this, every card must stand as itself.",
    )] = True
    rummy_for: Annotated[str, Rule(
        "choice", RUMMY, "Who can have a Rummy", "Whether it counts when someone else went down.",
        choices={"anyone": "Anyone", "declarer": "Only whoever went down"},
    )] = "anyone"

    buy_backs: Annotated[int, Rule(
        "number", OUT, "Buy-backs a player",
        "How often a player who reached the limit may come back, at the highest total still in.",
        0, 10,
    )] = 0
    buy_back_fee: Annotated[int, Rule(
        "money", OUT, "Buy-back fee", "Paid into the kitty to come back.", 0, MOST_MONEY,
    )] = 0
    buy_back_below: Annotated[int | None, Rule(
        "number", OUT, "Buy-backs close at",
        "Nobody comes back once the highest total still in has reached this.",
        0, 10_000, empty="The limit",
    )] = None
    stop_at_last_two: Annotated[bool, Rule(
        "switch", OUT, "Stop at the last two",
        "A game of three or more ends with two left, and the lower total wins.",
    )] = False

    entry_fee: Annotated[int, Rule(
        "money", MONEY, "Entry fee", "Paid once, on sitting down.", 0, MOST_MONEY,
    )] = 0
    coin: Annotated[int, Rule(
        "money", MONEY, "Smallest coin", "Shares of the pot are rounded to this.", 1, MOST_MONEY,
    )] = 1
    decimals: Annotated[int | None, Rule(
        "number", MONEY, "Decimals",
        "How many the currency's amounts have. Files hold it, and no form asks for it.",
        0, MOST_DECIMALS, empty="The currency's usual number",
    )] = None
    tab: Annotated[bool, Rule(
        "switch", MONEY, "Play on the tab",
        "No cash on the table: winnings and losses go on the group's balances.",
    )] = False
    # fmt: on

    @model_validator(mode="before")
    @classmethod
    def _read_each_rule(cls, given: object) -> object:
        if not isinstance(given, dict):
            return given
        rules = read_rules(given)
        currency = rules.get("currency")
        # So that rules are equal whether or not they spell out the usual number.
        if Unit.of(currency, rules.get("decimals")) == Unit.of(currency):
            rules["decimals"] = None
        return rules

    @model_validator(mode="after")
    def _pay_in_whole_coins(self) -> Self:
        for name in AMOUNTS:
            if getattr(self, name) % self.coin:
                raise Refusal(
                    "not_whole_coins",
                    f"The {RULES[name].label.lower()} cannot be paid in whole coins: "
                    "make it a multiple of the smallest coin",
                )
        return self

    def differences(self, other: "HouseRules") -> dict[str, Any]:
        """The rules to change in `other` to arrive at these."""
        return {name: value for name, value in self if value != getattr(other, name)}

    def as_json(self) -> dict[str, Any]:
        """Every rule spelt out, so that a change of defaults cannot rescore a game."""
        decimals = self.unit.decimals if self.currency else None
        return self.model_dump(mode="json") | {"decimals": decimals}

    @property
    def unit(self) -> Unit:
        return Unit.of(self.currency, self.decimals)

    @property
    def wild(self) -> int | None:
        return _RANK_OF.get(self.wild_rank)

    def is_wild(self, card: Card) -> bool:
        return card.rank in (JOKER.rank, self.wild)

    @property
    def points_by_rank(self) -> list[int]:
        wild, picture = self.wild_points, self.picture_points
        points = [wild, self.ace_points, 2, 3, 4, 5, 6, 7, 8, 9, 10, picture, picture, picture]
        if self.wild_rank:
            points[_RANK_OF[self.wild_rank]] = wild
        return points

    def points(self, card: Card) -> int:
        return self.points_by_rank[card.rank]

    def may_be_spare(self, card: Card) -> bool:
        return self.spare_max > 0 and (card.rank <= self.spare_max or self.is_wild(card))

    @property
    def lays_on_spare(self) -> bool:
        return self.lay_off in ("spare", "both")

    @property
    def lays_on_melds(self) -> bool:
        return self.lay_off in ("melds", "both")

    @property
    def has_wilds(self) -> bool:
        return bool(self.wild_rank or self.jokers)

    @property
    def has_money(self) -> bool:
        return bool(self.stake or self.entry_fee or self.buy_back_fee)


RULES: dict[str, Rule] = {name: spec.metadata[0] for name, spec in HouseRules.model_fields.items()}
AMOUNTS = [name for name, rule in RULES.items() if rule.kind == "money"]


def read_rules(given: Mapping[str, object]) -> dict[str, Any]:
    """Some house rules, each checked on its own."""
    for name in given:
        if name not in RULES:
            raise Refusal("unknown_rule", f"There is no house rule called {quoted(name)}")
    return {name: RULES[name].read(name, value) for name, value in given.items()}


CLASSIC = HouseRules()
