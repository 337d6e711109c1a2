"""Starting a game: names in seat order, and the house rules."""

from collections.abc import Mapping, Sequence

from flask import request

from companion.game.entries import MOST_PLAYERS
from companion.game.names import clean_name
from companion.game.replay import Game
from companion.rules.house_rules import HouseRules
from companion.rules.presets import PRESETS
from companion.web.forms.house_rules import RulesForm

_SEATS_AT_A_TIME = 4


class NewGameForm:
    def __init__(self, rules: HouseRules, saved: Mapping[str, HouseRules]) -> None:
        data = request.form if request.method == "POST" else None
        self.presets = {**PRESETS, **saved}
        self.typed: Sequence[str] = request.form.getlist("player")[:MOST_PLAYERS]
        # The buttons for a preset and for more seats only show the form again.
        self.submitted = data is not None and not data.keys() & {"preset", "more"}
        preset = self.presets.get(request.form.get("preset", ""))
        self.rules = RulesForm(preset, None) if preset else RulesForm(rules, data)
        if preset and not preset.currency:
            # The currency that was chosen stays, and a counter becomes one of its whole units.
            self.rules.fields["currency"].data = request.form.get("currency", "")

    @property
    def seats(self) -> list[str]:
        more = _SEATS_AT_A_TIME if "more" in request.form else 0
        return [*self.typed, *[""] * max(more, _SEATS_AT_A_TIME - len(self.typed))]

    def game(self) -> Game:
        rules = self.rules.read()
        return Game.start([clean_name(name) for name in self.typed if name.strip()], rules)
