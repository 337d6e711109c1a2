"""Forms for changing the rules, and for correcting those that the game opened with."""

from collections.abc import Collection
from functools import cached_property
from typing import Any

from companion.game.checks import POT_RULES
from companion.game.entries import RuleChange
from companion.game.play import FIXED_RULES
from companion.rules.house_rules import RULES
from companion.rules.validation import changed
from companion.web.forms.base import EntryForm
from companion.web.forms.house_rules import RulesForm


class RuleChangeForm(EntryForm[RuleChange]):
    title, button, template = "Change the rules", "Change the rules", "entries/rules.html"

    @property
    def intro(self) -> str:
        return (
            "A change holds from the next round; the split and the tab change at once. To change "
            "the currency, the coin or the entry fee, correct the opening rules in the history."
        )

    def editable(self) -> Collection[str]:
        over = self.table.finished and not self.current
        return POT_RULES if over else RULES.keys() - FIXED_RULES

    def declare(self) -> dict[str, Any]:
        return {}

    @cached_property
    def rules(self) -> RulesForm:
        said = self.current.changes if self.current else {}
        changes = {name: value for name, value in said.items() if name in self.editable()}
        return RulesForm(changed(self.table.rules, changes), self.data, self.editable())

    def entry(self) -> RuleChange:
        rules = self.rules.read()
        if self.current and rules == self.rules.start:
            return self.current
        return RuleChange(changes=rules.differences(self.table.rules))


class OpeningRulesForm(RuleChangeForm):
    intro = "These hold from the start, so every round is scored again."

    def editable(self) -> Collection[str]:
        return RULES.keys()
