"""A hand as it is entered, in one of five ways."""

from typing import Annotated, Literal, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    PlainSerializer,
    PlainValidator,
    StrictBool,
    StrictInt,
    TypeAdapter,
    model_validator,
)

from companion.rules.cards import Cards, as_text
from companion.rules.fact import Fact
from companion.rules.refusal import Refusal
from companion.rules.typed_cards import parse_cards
from companion.rules.validation import validated

_MOST_CHARACTERS, _MOST_CARDS = 200, 30
Way = Literal["left", "cards", "melds", "rummy", "points"]


def _read_cards(text: object) -> Cards:
    if not isinstance(text, str):
        raise Refusal("bad_card", Fact("cards_are_text"))
    if len(text) > _MOST_CHARACTERS or len(cards := parse_cards(text)) > _MOST_CARDS:
        raise Refusal("card_count", Fact("far_too_many_cards"))
    return cards


CardText = Annotated[Cards, PlainValidator(_read_cards), PlainSerializer(as_text)]


class Hand(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    cards: CardText | None = None
    melds: Annotated[tuple[CardText, ...], Field(max_length=10, fail_fast=True)] | None = None
    left: CardText | None = None
    rummy: StrictBool | None = None
    points: StrictInt | None = None

    @model_validator(mode="after")
    def _is_entered_in_one_way(self) -> Self:
        laid_out = self.melds is not None or self.left is not None
        if [self.cards is not None, laid_out, self.rummy, self.points is not None].count(True) != 1:
            raise Refusal("bad_hand", Fact("hand_in_one_way"))
        return self

    @property
    def way(self) -> Way:
        if self.cards is not None:
            return "cards"
        if self.melds is not None:
            return "melds"
        if self.left is not None:
            return "left"
        return "rummy" if self.rummy else "points"

    @property
    def shown(self) -> Cards:
        return sum(self.melds or (), self.cards or ()) + (self.left or ())


_HAND = TypeAdapter(Hand)


def read_hand(data: object) -> Hand:
    return validated(_HAND, data)
