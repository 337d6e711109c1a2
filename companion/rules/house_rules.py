"""Every house rule. The defaults are the classic game, and `companion.words` has the labels."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BaseModel, ConfigDict, model_validator

from companion.rules.cards import JOKER, RANKS, Card
from companion.rules.declaration import Rule
from companion.rules.fact import Fact
from companion.rules.refusal import Refusal
from companion.rules.units import MOST_DECIMALS, Unit

MOST_MONEY = 100_000_000
_RANK_OF: dict[str | None, int] = {text: rank for rank, text in RANKS.items()}

WildRank = Literal["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
Aces = Literal["high_or_low", "low", "round_the_corner"]
SpareCounts = Literal["always", "unless_laid_on", "never"]
LayOffOn = Literal["spare", "melds", "both", "none"]
RummyDoes = Literal["resets", "wins", "nothing"]
RummyFor = Literal["anyone", "declarer"]
# Typed, as mypy does not look for a mistyped choice in a bare tuple.
_ON_SPARE: tuple[LayOffOn, ...] = ("spare", "both")
_ON_MELDS: tuple[LayOffOn, ...] = ("melds", "both")


class HouseRules(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    limit: Annotated[int, Rule("number", "game", 10, 10_000)] = 100
    currency: Annotated[str | None, Rule("currency", "game", may_be_empty=True)] = None
    stake: Annotated[int, Rule("money", "game", 0, MOST_MONEY)] = 0
    declarer_exempt: Annotated[bool, Rule("switch", "game")] = False
    pot_shares: Annotated[tuple[int, ...], Rule("shares", "game")] = (1,)

    packs: Annotated[int, Rule("number", "cards", 1, 4)] = 2
    jokers: Annotated[int, Rule("number", "cards", 0, 8)] = 0
    hand_size: Annotated[int, Rule("number", "cards", 7, 10)] = 7
    wild_rank: Annotated[
        WildRank | None, Rule("choice", "cards", choices=get_args(WildRank), may_be_empty=True)
    ] = "2"

    max_wilds: Annotated[int | None, Rule("number", "melds", 1, 100, may_be_empty=True)] = None
    aces: Annotated[Aces, Rule("choice", "melds", choices=get_args(Aces))] = "high_or_low"
    set_repeats_suits: Annotated[bool, Rule("switch", "melds")] = True

    ace_points: Annotated[int, Rule("number", "counting", 0, 100)] = 1
    picture_points: Annotated[int, Rule("number", "counting", 0, 100)] = 10
    wild_points: Annotated[int, Rule("number", "counting", 0, 100)] = 0
    spare_max: Annotated[int, Rule("number", "counting", 0, 13)] = 7
    spare_counts: Annotated[
        SpareCounts, Rule("choice", "counting", choices=get_args(SpareCounts))
    ] = "always"
    lay_off: Annotated[LayOffOn, Rule("choice", "counting", choices=get_args(LayOffOn))] = "spare"
    clean_bonus: Annotated[int, Rule("number", "counting", 0, 1_000)] = 0
    false_call_points: Annotated[int, Rule("number", "counting", 0, 1_000)] = 0

    rummy: Annotated[RummyDoes, Rule("choice", "rummy", choices=get_args(RummyDoes))] = "resets"
    rummy_wilds: Annotated[bool, Rule("switch", "rummy")] = True
    rummy_for: Annotated[RummyFor, Rule("choice", "rummy", choices=get_args(RummyFor))] = "anyone"

    buy_backs: Annotated[int, Rule("number", "out", 0, 10)] = 0
    buy_back_fee: Annotated[int, Rule("money", "out", 0, MOST_MONEY)] = 0
    buy_back_below: Annotated[int | None, Rule("number", "out", 0, 10_000, may_be_empty=True)] = (
        None
    )
    stop_at_last_two: Annotated[bool, Rule("switch", "out")] = False

    entry_fee: Annotated[int, Rule("money", "money", 0, MOST_MONEY)] = 0
    coin: Annotated[int, Rule("money", "money", 1, MOST_MONEY)] = 1
    decimals: Annotated[
        int | None, Rule("number", "money", 0, MOST_DECIMALS, may_be_empty=True)
    ] = None
    tab: Annotated[bool, Rule("switch", "money")] = False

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
                raise Refusal("not_whole_coins", Fact("not_whole_coins", rule=name))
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
        return self.lay_off in _ON_SPARE

    @property
    def lays_on_melds(self) -> bool:
        return self.lay_off in _ON_MELDS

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
            raise Refusal("unknown_rule", Fact("unknown_rule", typed=name))
    return {name: RULES[name].read(name, value) for name, value in given.items()}


CLASSIC = HouseRules()
