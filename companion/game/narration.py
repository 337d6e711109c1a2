"""Entries and their consequences, in sentences."""

from companion.game.entries import (
    Action,
    BuyBack,
    FalseCall,
    Join,
    Retire,
    Round,
    RuleChange,
    Seats,
    Stop,
)
from companion.game.money import say_money, show_exactly, show_money, show_split
from companion.game.play import Step
from companion.game.pot import Share
from companion.game.table import Table
from companion.rules.cards import faces
from companion.rules.hand import Hand
from companion.rules.house_rules import AMOUNTS, CLASSIC, RULES, HouseRules
from companion.rules.units import Unit
from companion.rules.words import listed

_SPLITS = {"fair": "fairly", "equal": "equally", None: "as agreed"}


def rule_value(name: str, value: object, unit: Unit) -> str:
    rule = RULES[name]
    match value:
        case None:
            return str(rule.empty)
        case bool():
            return "Yes" if value else "No"
        case tuple():
            return show_split(value) if len(value) > 1 else "Winner takes all"
        case int() if rule.kind == "money":
            return say_money(value, unit)
    return rule.choices.get(value, str(value))


def hand_as_entered(hand: Hand) -> str:
    return {
        "points": f"{hand.points} points",
        "rummy": "Rummy",
        "cards": f"whole hand {faces(hand.shown)}",
        "left": f"{faces(hand.shown) or 'nothing'} left",
        "melds": f"{', '.join(map(faces, hand.melds or ()))}; "
        f"{faces(hand.left or ()) or 'nothing'} left",
    }[hand.way]


def describe(entry: Action, unit: Unit) -> str:
    match entry:
        case Round():
            # Sums made at the table do not say whether anyone went down.
            if not entry.down and any(hand.way == "points" for hand in entry.hands.values()):
                return "Entered as points"
            return f"{entry.down or 'Nobody'} went down"
        case FalseCall():
            return f"{entry.player} made a false call"
        case BuyBack():
            return f"{entry.player} bought back"
        case Join():
            return f"{entry.player} joined{f', after {entry.after}' if entry.after else ''}"
        case Retire():
            return f"{entry.player} retired"
        case Seats():
            order = [f"New seats: {', '.join(entry.order)}"] if entry.order else []
            return ". ".join(order + [f"{entry.dealer} deals"] * bool(entry.dealer))
        case RuleChange():
            changes = [
                f"{RULES[name].label}: {rule_value(name, value, unit)}"
                for name, value in entry.changes.items()
            ]
            return "; ".join(changes) or "The rules as they were"
        case Stop():
            how = (
                f"the pot split {_SPLITS[entry.split]}" if entry.shares else "places as they stood"
            )
            return f"The game was stopped, with {how}"


def unlike_classic(rules: HouseRules) -> list[tuple[str, str]]:
    return [
        (RULES[name].label, rule_value(name, value, rules.unit))
        for name, value in rules.differences(CLASSIC).items()
    ]


def changed_rules(old: HouseRules, new: HouseRules) -> list[str]:
    """An amount has changed if it reads differently, whatever its number of minor units."""
    values = {
        name: [rule_value(name, getattr(rules, name), rules.unit) for rules in (old, new)]
        for name, value in new
        if value != getattr(old, name) or (name in AMOUNTS and value != RULES[name].low)
    }
    return [
        f"{RULES[name].label}: {now}, not {was}"
        for name, (was, now) in values.items()
        if was != now
    ]


def share_reckoning(share: Share, unit: Unit) -> str:
    """How a share of the pot was worked out and rounded."""
    part = share.part
    fraction = "All" if part == 1 else str(part)
    if part.denominator > 100:
        fraction = f"About {float(part):.1%}"
    amount = show_money(share.rounded_down, unit)
    if share.exact == share.rounded_down:
        return f"{fraction} of the pot is {amount}"
    odd = f", plus an odd {show_money(share.odd_coin, unit)}" if share.odd_coin else ""
    exact = show_exactly(share.exact, unit)
    return f"{fraction} of the pot is {exact}, rounded down to {amount}{odd}"


def _are(names: list[str]) -> str:
    return f"{listed(names)} {'is' if len(names) == 1 else 'are'}"


def outcome(table: Table) -> str:
    winners = table.winners
    if not winners:
        return "The game ended before its first round"
    return f"{listed(winners)} {'wins' if len(winners) == 1 else 'share first place'}"


def headlines(step: Step) -> list[str]:
    """What the table wants to hear after an entry."""
    lines = [f"{name} has a Rummy!" for name, score in step.scores.items() if score.rummy]
    out = [s.name for s in step.table.seats if s.out_at == step.position and s.out != "retired"]
    if out:
        lines.append(f"{_are(out)} out.")
    if step.showdown and step.table.highest_in >= step.table.rules.limit:
        lines.append("Everyone reached the limit, so the lowest total stays in.")
    return lines
