"""What a correction changes, in sentences."""

from companion.game.entries import BuyBack
from companion.game.money import say_money, show_money
from companion.game.narration import changed_rules, outcome
from companion.game.pot import winnings
from companion.game.replay import Game
from companion.game.table import Table
from companion.rules.words import listed, nth


def consequences(before: Game, after: Game) -> list[str]:
    """Everything that differs between a game and its corrected self."""
    old, new = before.table, after.table
    lines = _changed_ending(old, new) + _changed_seats(old, new)
    known = played_on(before).values()
    lines += [line for line in played_on(after).values() if line not in known]
    was_lapsed = {step.position: step.lapsed for step in before.steps}
    for step in after.steps:
        if isinstance(step.entry, BuyBack) and step.lapsed != was_lapsed.get(step.position, False):
            verb = "lapses, with its fee" if step.lapsed else "counts again"
            lines.append(f"{step.entry.player}'s buy-back {verb}")
    opening = changed_rules(before.opening.rules, after.opening.rules)
    later = [line for line in changed_rules(old.rules, new.rules) if line not in opening]
    lines += opening + [f"{line}, as changed later" if opening else line for line in later]
    return lines + _changed_money(old, new)


def played_on(game: Game) -> dict[tuple[int, str], str]:
    """Why players whom an entry put out are in all the same, by that entry and the player."""
    found = {}
    for step in game.rounds:
        for seat in step.before.seats:
            if seat.out and seat.name in step.scores and not step.table.seat(seat.name).out:
                retired = seat.out == "retired"
                left = "retiring" if retired else "going out"
                remedy = f". If {seat.name} has left, use Retire under Table" if retired else ""
                found[seat.out_at, seat.name] = (
                    f"{seat.name} has a hand in round {step.table.rounds}, after {left}, and so is "
                    f"back in from there: rounds that were played stand{remedy}"
                )
    return found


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
    unit = new.rules.unit
    if old.rules.unit != unit:
        return _money_in_another_unit(old, new)

    def money(amount: int) -> str:
        return show_money(amount, unit)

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


def _money_in_another_unit(old: Table, new: Table) -> list[str]:
    """Amounts in two units have no difference, so both are given."""
    won = winnings(old)
    amounts = [("The kitty is", new.kitty, old.kitty)]
    amounts += [(f"{name} takes", now, won.get(name, 0)) for name, now in winnings(new).items()]
    return [
        f"{what} {say_money(now, new.rules.unit)}, not {say_money(was, old.rules.unit)}"
        for what, now, was in amounts
        if now or was
    ]
