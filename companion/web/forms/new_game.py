"""Starting a game: names in seat order, and the house rules."""

from collections.abc import Mapping, Sequence

from flask import request

from companion.game.entries import MOST_PLAYERS
from companion.game.names import clean_name
from companion.game.replay import Game
from companion.rules.house_rules import RULES, HouseRules
from companion.rules.presets import PRESETS
from companion.rules.refusal import Refusal
from companion.web.forms.house_rules import RulesForm

_SEATS_AT_A_TIME = 4


class NewGameForm:
    def __init__(self, rules: HouseRules, saved: Mapping[str, HouseRules]) -> None:
        data = request.form if request.method == "POST" else None
        self.presets = {**PRESETS, **saved}
        self.typed: Sequence[str] = request.form.getlist("player")[:MOST_PLAYERS]
        self.preset = request.form.get("preset")
        # The buttons for a preset and for more seats only show the form again.
        self.submitted = data is not None and not data.keys() & {"preset", "more"}
        if self.preset in self.presets:
            rules, data = _in_chosen_currency(self.presets[self.preset]), None
        self.rules = RulesForm(rules, data)

    @property
    def seats(self) -> list[str]:
        more = _SEATS_AT_A_TIME if "more" in request.form else 0
        return [*self.typed, *[""] * max(more, _SEATS_AT_A_TIME - len(self.typed))]

    def game(self) -> Game:
        rules = self.rules.read()
        return Game.start([clean_name(name) for name in self.typed if name.strip()], rules)


def _in_chosen_currency(preset: HouseRules) -> HouseRules:
    """A preset that names no currency keeps the one already chosen."""
    try:
        chosen = RULES["currency"].read("currency", request.form.get("currency"))
    except Refusal:
        return preset
    return preset if preset.currency else preset.model_copy(update={"currency": chosen})
