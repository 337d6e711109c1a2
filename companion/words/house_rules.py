"""What each house rule and each of its values is called."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from companion.rules.cards import RANKS
from companion.rules.declaration import LARGEST_SHARE, MOST_SHARES, Topic
from companion.rules.house_rules import CLASSIC, RULES, HouseRules
from companion.rules.units import Unit
from companion.words.amounts import say_money, show_split
from companion.words.cards import rank_name, rank_plural
from companion.words.language import _, cached_by_language
from companion.words.phrases import capital, grouped, listed


class RuleText(NamedTuple):
    label: str
    help: str
    # The label of each value, where the form offers a list.
    choices: Mapping[Any, str] = {}
    # What null means, for a rule that may be left empty.
    empty: str = ""


@cached_by_language
def rule_texts() -> dict[str, RuleText]:
    # fmt: off
    return {
        "limit": RuleText(_("Limit"), _("A player is out when their total reaches this.")),
        "currency": RuleText(_("Currency"), _("What the stakes are paid in."), empty=_("Counters")),
        "stake": RuleText(_("Stake"), _("Each player pays this into the kitty, every round.")),
        "declarer_exempt": RuleText(
            _("Going down earns a free round"),
            _("Whoever went down pays no stake for the next round."),
        ),
        "pot_shares": RuleText(
            _("Split of the pot"),
            _("1 is winner takes all; 2:1 or 70/30 is between the last two. Up to five places."),
        ),
        "packs": RuleText(_("Packs"), _("How many packs are shuffled together.")),
        "jokers": RuleText(_("Jokers"), _("How many in all. Jokers are always wild.")),
        "hand_size": RuleText(_("Cards in a hand"), _("How many each player is dealt.")),
        "wild_rank": RuleText(
            _("Wild rank"), _("Every card of this rank can stand for any card."),
            {text: capital(rank_plural(rank)) for rank, text in RANKS.items()},
            empty=_("No rank is wild"),
        ),
        "max_wilds": RuleText(
            _("Most wilds in a meld"), _("A wild card that stands as itself is not counted."),
            empty=_("Any number"),
        ),
        "aces": RuleText(
            _("Aces in a sequence"), _("Low is A-2-3, high is Q-K-A, the corner is K-A-2."),
            {"high_or_low": _("High or low"), "low": _("Low only"),
             "round_the_corner": _("Round the corner too")},
        ),
        "set_repeats_suits": RuleText(
            _("A set may repeat a suit"),
            _("Without this, a set is three or four cards, all of different suits."),
        ),
        "ace_points": RuleText(_("An ace counts"), _("Points for an ace left over.")),
        "picture_points": RuleText(_("A picture counts"), _("Points for a jack, queen or king.")),
        "wild_points": RuleText(_("A wild counts"), _("Points for a wild left over.")),
        "spare_max": RuleText(
            _("Highest spare"),
            _("The one card that may be left when going down. An ace is low, and a wild will do."),
            {0: _("No spare allowed")} | {rank: capital(rank_name(rank)) for rank in RANKS},
        ),
        "spare_counts": RuleText(
            _("The spare counts"), _("Whether it counts against whoever went down."),
            {"always": _("Always"), "unless_laid_on": _("Unless someone lays off on it"),
             "never": _("Never")},
        ),
        "lay_off": RuleText(
            _("Laying off"), _("Where the others may get rid of leftover cards."),
            {"spare": _("On the spare"), "melds": _("On the declarer's melds"),
             "both": _("On the spare and the melds"), "none": _("Nowhere")},
        ),
        "clean_bonus": RuleText(
            _("Bonus for no spare"),
            _("Taken off the total of a player who goes down with every card melded."),
        ),
        "false_call_points": RuleText(
            _("A false call costs"), _("Points for going down with a hand that may not."),
        ),
        "rummy": RuleText(
            _("A Rummy"), _("A Rummy is a whole hand in one sequence."),
            {"resets": _("Takes the total back to 0"), "wins": _("Wins the game"),
             "nothing": _("Is an ordinary hand")},
        ),
        "rummy_wilds": RuleText(
            _("A Rummy may hold wilds"), _("Without this, every card must stand as itself."),
        ),
        "rummy_for": RuleText(
            _("Who can have a Rummy"), _("Whether it counts when someone else went down."),
            {"anyone": _("Anyone"), "declarer": _("Only whoever went down")},
        ),
        "buy_backs": RuleText(
            _("Buy-backs a player"),
            _("How often a player who reached the limit may come back, at the highest total "
              "still in."),
        ),
        "buy_back_fee": RuleText(_("Buy-back fee"), _("Paid into the kitty to come back.")),
        "buy_back_below": RuleText(
            _("Buy-backs close at"),
            _("Nobody comes back once the highest total still in has reached this."),
            empty=_("The limit"),
        ),
        "stop_at_last_two": RuleText(
            _("Stop at the last two"),
            _("A game of three or more ends with two left, and the lower total wins."),
        ),
        "entry_fee": RuleText(_("Entry fee"), _("Paid once, on sitting down.")),
        "coin": RuleText(_("Smallest coin"), _("Shares of the pot are rounded to this.")),
        "decimals": RuleText(
            _("Decimals"),
            _("How many the currency's amounts have. Files hold it, and no form asks for it."),
            empty=_("The currency's usual number"),
        ),
        "tab": RuleText(
            _("Play on the tab"),
            _("No cash on the table: winnings and losses go on the group's balances."),
        ),
    }
    # fmt: on


def rule_label(name: str) -> str:
    return rule_texts()[name].label


def topic_name(topic: Topic) -> str:
    return {
        "game": _("The game"),
        "cards": _("The cards"),
        "melds": _("Melds"),
        "counting": _("Going down and counting"),
        "rummy": _("Rummy"),
        "out": _("Going out and buying back"),
        "money": _("More about money"),
    }[topic]


def preset_name(code: str) -> str:
    return {
        "classic": _("Classic"),
        "quick": _("Quick"),
        "for_money": _("For money"),
        "strict": _("Strict"),
    }[code]


def allowed_values(name: str) -> str:
    """What a file may give for a rule."""
    rule = RULES[name]
    low, high = grouped(rule.low), grouped(rule.high)
    return {
        "choice": listed([f'"{value}"' for value in rule.choices], "or"),
        "number": _("a whole number from {low} to {high}", low=low, high=high),
        "money": _("whole minor units from {low} to {high}", low=low, high=high),
        "switch": _("true or false"),
        "currency": _("an ISO 4217 code such as GBP"),
        "shares": _(
            "one to {most} whole numbers from 1 to {high}",
            most=MOST_SHARES,
            high=grouped(LARGEST_SHARE),
        ),
    }[rule.kind]


def rule_value(name: str, value: object, unit: Unit | None) -> str:
    text = rule_texts()[name]
    match value:
        case None:
            return text.empty
        case bool():
            return _("Yes") if value else _("No")
        case tuple():
            return show_split(value) if len(value) > 1 else _("Winner takes all")
        case int() if unit and RULES[name].kind == "money":
            return say_money(value, unit)
    return text.choices.get(value, str(value))


def unlike_classic(rules: HouseRules) -> list[tuple[str, str]]:
    return [
        (rule_label(name), rule_value(name, value, rules.unit))
        for name, value in rules.differences(CLASSIC).items()
    ]
