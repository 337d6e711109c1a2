"""The entries of a game, and what came of them."""

from collections.abc import Sequence

from companion.game.entries import (
    Action,
    BareResult,
    BuyBack,
    FalseCall,
    Join,
    Paper,
    Retire,
    Round,
    RuleChange,
    Seats,
    Stop,
)
from companion.game.play import Step
from companion.game.sheets import Cell
from companion.rules.house_rules import CLASSIC, HouseRules
from companion.rules.units import Unit
from companion.words.amounts import say_money, show_money
from companion.words.cards import way_of_leaving
from companion.words.games import game_words
from companion.words.house_rules import rule_label, rule_value
from companion.words.language import _, fill, ngettext, pgettext
from companion.words.phrases import clauses, in_a_row, listed, nth, sentences


def describe(entry: Action, unit: Unit, again: bool = False, rules: HouseRules = CLASSIC) -> str:
    """`again` says that a player who joins had sat down before."""
    game, words = rules.game, game_words(rules.game)
    match entry:
        case Round(down=str(player)):
            return fill(words.went_down, {"player": player})
        case Round():
            # Sums made at the table do not say whether anyone went down.
            as_points = any(hand.way == "points" for hand in entry.hands.values())
            return _("Entered as points") if as_points else words.nobody_went_down
        case FalseCall():
            return _("{player} made a false call", player=entry.player)
        case BuyBack():
            return fill(words.bought_back, {"player": entry.player})
        case Join(after=str(after)) if again and after != entry.player:
            return _("{player} sat down again, after {other}", player=entry.player, other=after)
        case Join() if again:
            return _("{player} sat down again", player=entry.player)
        case Join(after=str(after)):
            return _("{player} joined, after {other}", player=entry.player, other=after)
        case Join():
            return _("{player} joined", player=entry.player)
        case Retire():
            return _("{player} retired", player=entry.player)
        case Seats():
            return _new_seats(entry)
        case RuleChange():
            changes = [
                _(
                    "{rule}: {value}",
                    rule=rule_label(name, game),
                    value=rule_value(name, value, unit, game),
                )
                for name, value in entry.changes.items()
            ]
            return clauses(changes) or _("The rules as they were")
        case Stop():
            return _stopped(entry)
        case Paper():
            return _from_paper(entry, unit)
        case BareResult():
            return _result(entry, unit, rules)


def _from_paper(entry: Paper, unit: Unit) -> str:
    totals = in_a_row([_beside(name, [str(total)]) for name, total in entry.totals.items()])
    if not entry.paid:
        return _("Started from paper: {totals}", totals=totals)
    kitty = say_money(sum(entry.paid.values()), unit)
    return _(
        "Started from paper, with {amount} in the kitty: {totals}", totals=totals, amount=kitty
    )


def _result(entry: BareResult, unit: Unit, rules: HouseRules) -> str:
    totals = (entry.totals or {}).items()
    ranks = entry.places or {name: rules.variant.order(total, rules) for name, total in totals}
    said: dict[str, list[str]] = {name: [] for name in sorted(ranks, key=ranks.__getitem__)}
    for name, details in said.items():
        if entry.places:
            details.append(nth(1 + sum(rank < ranks[name] for rank in ranks.values())))
        if entry.totals:
            details.append(str(entry.totals[name]))
        if entry.net and entry.net.get(name):
            details.append(show_money(entry.net[name], unit, signed=True))
    return _("Result: {players}", players=in_a_row([_beside(*each) for each in said.items()]))


def _beside(player: str, details: Sequence[str]) -> str:
    return _("{player} ({details})", player=player, details=in_a_row(details))


def _new_seats(entry: Seats) -> str:
    order = [_("New seats: {players}", players=in_a_row(entry.order))] if entry.order else []
    dealer = [_("{player} deals", player=entry.dealer)] if entry.dealer else []
    return sentences(order + dealer or [""])


def _stopped(entry: Stop) -> str:
    if not entry.shares:
        return _("The game was stopped, with places as they stood")
    return {
        "fair": _("The game was stopped, with the pot split fairly"),
        "equal": _("The game was stopped, with the pot split equally"),
        None: _("The game was stopped, with the pot split as agreed"),
    }[entry.split]


def outcome(winners: Sequence[str]) -> str:
    if not winners:
        return _("The game ended before its first round")
    if len(winners) == 1:
        return _("{player} wins", player=winners[0])
    return _("{players} share first place", players=listed(winners))


def headlines(step: Step) -> list[str]:
    """What the table wants to hear after an entry."""
    rules = step.table.rules
    lines = [
        fill(game_words(rules.game).rummy_news(score.is_lesser_rummy), {"player": name})
        for name, score in step.scores.items()
        if score.rummy
    ]
    out = [s.name for s in step.table.seats if s.out_at == step.position and s.out != "retired"]
    if out:
        lines.append(
            ngettext("{players} is out.", "{players} are out.", len(out), players=listed(out))
        )
    judged = isinstance(step.entry, Round | Paper) and rules.variant.puts_out(rules)
    won = any(score.wins for score in step.scores.values())
    if judged and not won and step.table.highest_in >= rules.limit:
        lines.append(_("Everyone reached the limit, so the lowest total stays in."))
    return lines


def sheet_label(step: Step) -> str:
    """The head of an entry's row on the score sheet."""
    if step.showdown:
        return str(step.table.rounds)
    return {
        "false_call": pgettext("score sheet", "False call"),
        "buy_back": game_words(step.table.rules.game).buy_back,
        "join": pgettext("score sheet", "Join"),
        "retire": pgettext("score sheet", "Retire"),
        "paper": pgettext("score sheet", "Paper"),
        "result": pgettext("score sheet", "Result"),
    }[step.entry.type]


def cell_notes(cell: Cell) -> list[str]:
    words = game_words(cell.game)
    notes = [
        words.down if cell.down else None,
        words.rummy_name(cell.score.is_lesser_rummy) if cell.score and cell.rummy else None,
        way_of_leaving(cell.score.hand) if cell.score else None,
        _("out") if cell.out else None,
    ]
    return [note for note in notes if note]
