"""Whether an entry may be made at this table. The pages ask the same checks what to offer."""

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
    require_seats,
)
from companion.game.names import require_distinct
from companion.game.play import FIXED_RULES
from companion.game.table import Table
from companion.rules.house_rules import RULES
from companion.rules.packs import require_stock
from companion.rules.refusal import Refusal
from companion.rules.validation import changed
from companion.rules.words import counted, listed

# These change at once, so they can still be agreed when the last round is over.
POT_RULES = ("pot_shares", "tab")


def check_in_play(table: Table, entry: Action) -> None:
    about_the_pot = isinstance(entry, RuleChange) and entry.changes.keys() <= set(POT_RULES)
    if table.finished and not about_the_pot:
        raise Refusal("game_over", "The game has ended. Undo or correct an entry to open it again")


def check(table: Table, entry: Action) -> None:
    match entry:
        case Round():
            for name in entry.hands:
                _require_in(table, name)
            if entry.down:
                _require_in(table, entry.down)
            require_hands(entry, table.still_in)
        case FalseCall() | Retire():
            _require_in(table, entry.player)
        case BuyBack():
            _check_buy_back(table, entry.player)
        case Join():
            require_seats(len(table.seats) + 1)
            require_stock(len(table.still_in) + 1, table.rules)
        case Seats():
            _check_seats(table, entry)
        case RuleChange():
            _check_rule_change(table, entry)
        case Stop():
            if (entry.split or entry.shares is not None) and not any((entry.shares or {}).values()):
                raise Refusal("bad_shares", "At least one player must have a share of the pot")


def may_buy_back(table: Table) -> list[str]:
    names = []
    for seat in table.seats:
        try:
            check_in_play(table, BuyBack.model_construct(player=seat.name))
            _check_buy_back(table, seat.name)
        except Refusal:
            continue
        names.append(seat.name)
    return names


def require_hands(entry: Round, players: list[str]) -> None:
    missing = [name for name in players if name not in entry.hands]
    if missing:
        raise Refusal(
            "hand_missing",
            f"There is no hand for {listed(missing)}: a blank is never 0",
            player=missing[0],
        )


def _require_in(table: Table, name: str) -> None:
    if table.seat(name).out:
        raise Refusal("player_out", f"{name} is out of the game", player=name)


def _check_buy_back(table: Table, name: str) -> None:
    seat, rules = table.seat(name), table.rules
    closes = rules.limit if rules.buy_back_below is None else min(rules.limit, rules.buy_back_below)
    if not rules.buy_backs:
        reason = "this game has no buy-backs"
    elif seat.out != "limit":
        reason = "that is only for a player who went out by reaching the limit"
    elif seat.out_at < table.last_round_at:
        reason = "another round has been played since"
    elif seat.buy_backs >= rules.buy_backs:
        reason = f"a player has only {counted(rules.buy_backs, 'buy-back')} a game"
    elif table.highest_in >= closes:
        reason = f"buy-backs close at {closes}, and the highest total in is {table.highest_in}"
    else:
        require_stock(len(table.still_in) + 1, rules)
        return
    raise Refusal("buy_back_refused", f"{name} cannot buy back: {reason}", player=name)


def _check_seats(table: Table, entry: Seats) -> None:
    if entry.order is None and entry.dealer is None:
        raise Refusal("bad_seats", "Give a new order of seats, a dealer, or both")
    if entry.dealer:
        _require_in(table, entry.dealer)
    if entry.order is not None:
        require_distinct(table.seat(name).name for name in entry.order)
        for name in table.still_in:
            if name not in entry.order:
                raise Refusal("bad_seats", f"The new order has no seat for {name}", player=name)


def _check_rule_change(table: Table, entry: RuleChange) -> None:
    held = table.rules.as_json()
    for name in FIXED_RULES:
        if entry.changes.get(name, held[name]) not in (held[name], getattr(table.rules, name)):
            raise Refusal(
                "rule_is_fixed",
                f"The {RULES[name].label.lower()} changes only by correcting the opening rules",
            )
    require_stock(len(table.still_in), changed(table.rules, entry.changes))
