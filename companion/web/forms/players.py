"""Forms for who is at the table, and where."""

from abc import abstractmethod
from typing import Any, ClassVar, Self

from wtforms import RadioField, SelectChoice, SelectField, StringField

from companion.game.checks import may_buy_back
from companion.game.entries import BuyBack, FalseCall, Join, Retire, Seats
from companion.game.money import say_money
from companion.game.names import typed_name
from companion.rules.refusal import Refusal
from companion.store.regulars import Regulars
from companion.web.access import visit
from companion.web.forms.base import EntryForm

_OfOnePlayer = FalseCall | BuyBack | Retire


class _OnePlayerForm(EntryForm[_OfOnePlayer]):
    kind: ClassVar[type[_OfOnePlayer]]

    @abstractmethod
    def candidates(self) -> list[str]: ...

    def declare(self) -> dict[str, Any]:
        named = self.current.player if self.current else None
        names = [n for n in self.table.names if n in self.candidates() or n == named]
        return {
            "player": RadioField("Who?", choices=self.choices(names), default=self.id_of(named))
        }

    def entry(self) -> _OfOnePlayer:
        player = self.chosen("player")
        if not player:
            raise Refusal("malformed", "Choose a player")
        return self.kind(player=player)


class FalseCallForm(_OnePlayerForm):
    kind, title, button = FalseCall, "False call", "Record the false call"

    @property
    def intro(self) -> str:
        points = self.table.rules.false_call_points
        return f"Going down with a hand that may not costs {points} points. The round goes on."

    def candidates(self) -> list[str]:
        return self.table.still_in


class RetireForm(_OnePlayerForm):
    kind, title, button = Retire, "Retire", "Retire this player"
    intro = "A player who leaves is out from now on. What they have paid stays in the kitty."

    def candidates(self) -> list[str]:
        return self.table.still_in


class BuyBackForm(_OnePlayerForm):
    kind, title, button = BuyBack, "Buy back", "Buy back in"

    @property
    def intro(self) -> str:
        rules = self.table.rules
        fee = say_money(rules.buy_back_fee, rules.unit) if rules.buy_back_fee else "nothing"
        return f"Having just reached the limit, come back at {self.table.highest_in}, for {fee}."

    def candidates(self) -> list[str]:
        return may_buy_back(self.table)


class JoinForm(EntryForm[Join]):
    title, button = "Join late", "Sit down"

    @property
    def intro(self) -> str:
        rules = self.table.rules
        owed = rules.entry_fee + self.table.stakes_so_far
        pays = f", and pays {say_money(owed, rules.unit)} to catch up" if owed else ""
        return f"A latecomer starts at {self.table.highest_in}, the highest total still in{pays}."

    def declare(self) -> dict[str, Any]:
        seats = [SelectChoice(self.id_of(name), f"After {name}") for name in self.table.names[:-1]]
        return {
            "player": StringField(
                "Name",
                default=self.current.player if self.current else "",
                render_kw={"autocapitalize": "words", "list": "regulars"},
            ),
            "after": SelectField(
                "Seat",
                choices=[SelectChoice("", f"After {self.table.names[-1]} (the last seat)"), *seats],
                default=self.id_of(self.current.after if self.current else None),
            ),
        }

    def entry(self) -> Join:
        name = typed_name(self.fields["player"].data or "", Regulars(visit().group).names.values())
        return Join(player=name, after=self.chosen("after"))


class SeatsForm(EntryForm[Seats]):
    title, button = "Seats and dealer", "Save the seats"
    intro = "The deal passes from each seat to the next."

    def declare(self) -> dict[str, Any]:
        table = self.table
        said = (self.current.order if self.current else None) or ()
        order = [name for name in said if name in table.names]
        order += [name for name in table.names if name not in order]
        everyone = self.choices(table.names)
        fields = {
            f"seat-{n}": SelectField(f"Seat {n}", choices=everyone, default=self.id_of(name))
            for n, name in enumerate(order, 1)
        }
        dealers = [SelectChoice("", "Whoever's turn it is"), *self.choices(table.still_in)]
        dealer = self.id_of(self.current.dealer if self.current else None)
        return fields | {"dealer": SelectField("Next to deal", choices=dealers, default=dealer)}

    def with_changes(self, opened: Self, sent: Self) -> dict[str, str]:
        """Where both moved one player, or someone has joined, my order holds for those in it."""
        values = super().with_changes(opened, sent)
        theirs, mine = self._order(self.values()), self._order(sent.values())
        same_players = sorted(theirs) == sorted(self._order(opened.values()))
        if mine == self._order(opened.values()):
            order = theirs
        elif same_players and sorted(self._order(values)) == sorted(theirs):
            order = self._order(values)
        else:
            moving = iter([player for player in mine if player in theirs])
            order = [next(moving) if player in mine else player for player in theirs]
        return values | {f"seat-{n}": player for n, player in enumerate(order, 1)}

    @staticmethod
    def _order(values: dict[str, str]) -> list[str]:
        return [values[f"seat-{n}"] for n in range(1, len(values))]

    def entry(self) -> Seats:
        order = [self.chosen(f"seat-{n + 1}") or "" for n in range(len(self.table.seats))]
        for name in self.table.names:
            if name not in order:
                raise Refusal("bad_seats", f"{name} has no seat, and someone else has two")
        dealer = self.chosen("dealer")
        moved = order != self.table.names or not dealer
        return Seats(order=tuple(order) if moved else None, dealer=dealer)
