"""Starting a game: names in seat order, and the house rules."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from flask import request

from companion.game.entries import MOST_PLAYERS
from companion.game.money import doubt_about_split
from companion.game.names import LONGEST_NAME, name_key
from companion.game.replay import Game
from companion.rules.house_rules import HouseRules
from companion.rules.presets import PRESETS
from companion.rules.refusal import ask_first
from companion.web.forms.house_rules import RulesForm
from companion.web.forms.names import typed_players
from companion.web.saving import agreed_to
from companion.words.house_rules import preset_name
from companion.words.language import ENGLISH, _, speaking

_SEATS_AT_A_TIME = 4
# In an address, a built-in preset goes by its English name.
with speaking(ENGLISH):
    _BUILT_IN = {preset_name(code): code for code in PRESETS}


def is_built_in(name: str) -> bool:
    return name_key(name) in map(name_key, [*_BUILT_IN, *map(preset_name, PRESETS)])


class NewGameForm:
    def __init__(
        self, rules: HouseRules, saved: Mapping[str, HouseRules], regulars: Collection[str] = ()
    ) -> None:
        data = request.form if request.method == "POST" else None
        self.presets = {key: PRESETS[code] for key, code in _BUILT_IN.items()}
        self.labels = {key: preset_name(code) for key, code in _BUILT_IN.items()}
        for name, own in saved.items():
            # A group's own never hides one that is built in.
            key = f"{name} (ours)" if name in _BUILT_IN else name
            self.presets[key] = own
            self.labels[key] = _("{preset} (ours)", preset=name) if is_built_in(name) else name
        self.regulars = regulars
        self.typed: Sequence[str] = request.values.getlist("player")[:MOST_PLAYERS]
        # The buttons for a preset and for more seats only show the form again.
        self.submitted = data is not None and not data.keys() & {"preset", "more"}
        chosen = request.args.get("preset", "") if data is None else ""
        self.rules = RulesForm(self.presets.get(chosen, rules), data)
        if chosen in _BUILT_IN:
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
        names = typed_players(filter(str.strip, self.typed), self.regulars)
        game = Game.start(names, rules)
        if all(
            rules.pot_shares != old.pot_shares for old in (self.rules.start, *self.presets.values())
        ):
            ask_first(doubt_about_split(rules.pot_shares), agreed_to())
        return game
