"""Entries and their consequences, in sentences."""

from companion.game.entries import (
    Action,
    BuyBack,
    Correction,
    FalseCall,
    Join,
    Retire,
    Round,
    RuleChange,
    Seats,
    Stop,
)
from companion.game.money import show_exactly, show_money, show_split
from companion.game.play import Step
from companion.game.pot import Share, winnings
from companion.game.replay import Game
from companion.game.table import Table
from companion.rules.cards import faces
from companion.rules.hand import Hand
from companion.rules.house_rules import CLASSIC, RULES, HouseRules
from companion.rules.words import listed, nth


def rule_value(name: str, value: object, currency: str | None) -> str:
    rule = RULES[name]
    match value:
        case None:
            return str(rule.empty)
        case bool():
            return "Yes" if value else "No"
        case tuple():
            return show_split(value) if len(value) > 1 else "Winner takes all"
        case int() if rule.kind == "money":
            return show_money(value, currency)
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


def describe(entry: Action, currency: str | None) -> str:
    match entry:
        case Round():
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
            currency = entry.changes.get("currency", currency)
            changes = [
                f"{RULES[name].label}: {rule_value(name, value, currency)}"
                for name, value in entry.changes.items()
            ]
            return "; ".join(changes) or "The rules as they were"
        case Stop():
            how = "as agreed" if entry.shares else "by places"
            return f"The game was stopped, with the pot split {how}"


def unlike_classic(rules: HouseRules) -> list[tuple[str, str]]:
    return [
        (RULES[name].label, rule_value(name, value, rules.currency))
        for name, value in rules.differences(CLASSIC).items()
    ]


def entry_name(game: Game, position: int) -> str:
    step = game.step_at(position)
    if step and step.showdown:
        return f"round {step.table.rounds}"
    if position and isinstance(game.log[position - 1], Round):
        return f"the round in entry {position}"
    return f"entry {position}" if position else "the opening rules"


def undo_name(game: Game, undos: list[Correction]) -> str:
    """What an undo would take back."""
    undo = undos[-1]
    return "the correction" if undo.replacement else entry_name(game, undo.entry)


def share_reckoning(share: Share, currency: str | None) -> str:
    """How a share of the pot was worked out and rounded."""
    part = share.part
    fraction = "All" if part == 1 else str(part)
    if part.denominator > 100:
        fraction = f"About {float(part):.1%}"
    amount = show_money(share.rounded_down, currency)
    if share.exact == share.rounded_down:
        return f"{fraction} of the pot is {amount}"
    odd = f", plus an odd {show_money(share.odd_coin, currency)}" if share.odd_coin else ""
    exact = show_exactly(share.exact, currency)
    return f"{fraction} of the pot is {exact}, rounded down to {amount}{odd}"


def _are(names: list[str]) -> str:
    return f"{listed(names)} {'is' if len(names) == 1 else 'are'}"


def outcome(table: Table) -> str:
    winners = table.winners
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


def consequences(before: Game, after: Game) -> list[str]:
    """Everything that differs between a game and its corrected self."""
    old, new = before.table, after.table
    lines = _changed_ending(old, new) + _changed_seats(old, new)
    was_lapsed = {step.position: step.lapsed for step in before.steps}
    for step in after.steps:
        if isinstance(step.entry, BuyBack) and step.lapsed != was_lapsed.get(step.position, False):
            verb = "lapses, with its fee" if step.lapsed else "counts again"
            lines.append(f"{step.entry.player}'s buy-back {verb}")
    lines += [
        f"{RULES[name].label}: {rule_value(name, value, new.rules.currency)}, "
        f"not {rule_value(name, getattr(old.rules, name), old.rules.currency)}"
        for name, value in new.rules.differences(old.rules).items()
    ]
    return lines + _changed_money(old, new)


def _changed_seats(old: Table, new: Table) -> list[str]:
    lines = [f"{name} leaves the table" for name in old.names if name not in new.names]
    for seat in new.seats:
        if seat.name not in old.names:
            lines.append(f"{seat.name} sits down, at {seat.total}")
            continue
        was = old.seat(seat.name)
        if seat.total != was.total:
            lines.append(f"{seat.name}'s total goes from {was.total} to {seat.total}")
        if bool(seat.out) != bool(was.out):
            lines.insert(0, f"{seat.name} is {'out' if seat.out else 'back in'}")
    if old.names != new.names and set(old.names) == set(new.names):
        lines.append(f"The seats become {listed(new.names)}")
    if new.dealer and new.dealer != old.dealer:
        lines.append(f"{new.dealer} deals next")
    return lines


def _changed_ending(old: Table, new: Table) -> list[str]:
    if not new.finished:
        return ["The game opens again"] if old.finished else []
    if not old.finished:
        return [f"The game ends: {outcome(new)}"]
    lines = [f"The winner changes: {outcome(new)}"] if set(old.winners) != set(new.winners) else []
    was = old.places
    return lines + [
        f"{name} comes {nth(place)}, not {nth(was[name])}"
        for name, place in new.places.items()
        if was.get(name, place) != place
    ]


def _changed_money(old: Table, new: Table) -> list[str]:
    def money(amount: int) -> str:
        return show_money(amount, new.rules.currency)

    lines = []
    if change := new.kitty - old.kitty:
        lines.append(f"The kitty {'rises' if change > 0 else 'falls'} by {money(abs(change))}")
    paid, won, wins = {seat.name: seat.paid for seat in old.seats}, winnings(old), winnings(new)
    due, was_due = new.due, old.due
    for seat in new.seats:
        if change := seat.paid - paid.get(seat.name, 0):
            more = "more" if change > 0 else "less"
            lines.append(f"{seat.name} pays {money(abs(change))} {more}")
        if seat.name in due and seat.name in was_due and due[seat.name] != was_due[seat.name]:
            lines.append(f"{seat.name}'s next stake is {money(due[seat.name])}")
        if new.finished and wins[seat.name] != (was := won.get(seat.name, 0)):
            lines.append(f"{seat.name} takes {money(wins[seat.name])}, not {money(was)}")
    return lines
