"""Starting a game: names in seat order, and the house rules."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from flask import request

from companion.game.entries import MOST_PLAYERS
from companion.game.money import doubt_about_split
from companion.game.names import LONGEST_NAME, typed_name
from companion.game.replay import Game
from companion.rules.house_rules import HouseRules
from companion.rules.presets import PRESETS
from companion.rules.refusal import ask_first
from companion.web.forms.house_rules import RulesForm
from companion.web.saving import agreed_to

_SEATS_AT_A_TIME = 4


class NewGameForm:
    def __init__(
        self, rules: HouseRules, saved: Mapping[str, HouseRules], regulars: Collection[str] = ()
    ) -> None:
        data = request.form if request.method == "POST" else None
        # A group's own never hides one that is built in.
        ours = {f"{name} (ours)" if name in PRESETS else name: own for name, own in saved.items()}
        self.presets, self.regulars = PRESETS | ours, regulars
        self.typed: Sequence[str] = request.values.getlist("player")[:MOST_PLAYERS]
        # The buttons for a preset and for more seats only show the form again.
        self.submitted = data is not None and not data.keys() & {"preset", "more"}
        chosen = request.args.get("preset", "") if data is None else ""
        self.rules = RulesForm(self.presets.get(chosen, rules), data)
        if chosen in PRESETS:
            # Built-in ones suit any currency: the one chosen stays, and a counter is a whole unit.
            self.rules.fields["currency"].data = request.args.get("currency", "")

    @property
    def with_preset(self) -> dict[str, Any] | None:
        """If a preset was tapped, the query for the form with it. Back can return to that page."""
        if "preset" not in request.form:
            return None
        kept = {name: request.form.get(name, "")[:100] for name in ("preset", "currency")}
        return kept | {"player": [name[: 2 * LONGEST_NAME] for name in self.typed]}

    @property
    def seats(self) -> list[str]:
        more = _SEATS_AT_A_TIME if "more" in request.form else 0
        return [*self.typed, *[""] * max(more, _SEATS_AT_A_TIME - len(self.typed))]

    def game(self) -> Game:
        rules = self.rules.read()
        names = [typed_name(name, self.regulars) for name in self.typed if name.strip()]
        game = Game.start(names, rules)
        if all(
            rules.pot_shares != old.pot_shares for old in (self.rules.start, *self.presets.values())
        ):
            ask_first(doubt_about_split(rules.pot_shares), agreed_to())
        return game
