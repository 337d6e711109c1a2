"""House rules that a group has saved by name."""

from sqlalchemy import delete, select

from companion.game.names import clean_name, name_key
from companion.game.narration import changed_rules
from companion.rules.house_rules import HouseRules
from companion.rules.presets import PRESETS
from companion.rules.refusal import Refusal, ask_first
from companion.rules.words import quoted
from companion.store.database import db
from companion.store.groups import Group, changing
from companion.store.models import PresetRow

MOST_PRESETS = 50


def presets_of(group: Group) -> dict[str, HouseRules]:
    query = select(PresetRow).where(PresetRow.group_id == group.id).order_by(PresetRow.name_key)
    return {row.name: HouseRules(**row.rules) for row in db.session.scalars(query)}


def add_preset(group: Group, name: str, rules: HouseRules) -> None:
    """Replaces a preset of the same name. Needs the group's transaction."""
    key, values = name_key(name), rules.as_json()
    if len({key, *map(name_key, presets_of(group))}) > MOST_PRESETS:
        raise Refusal("group_full", f"A group keeps at most {MOST_PRESETS} presets: delete one")
    db.session.merge(PresetRow(group_id=group.id, name_key=key, name=name, rules=values))


def save_preset(group: Group, name: str, rules: HouseRules, agreed_to: str | None) -> None:
    if name_key(name) in map(name_key, PRESETS):
        raise Refusal("same_name", f"{quoted(name)} is a built-in preset: choose another name")
    with changing(group):
        for known, old in presets_of(group).items():
            if name_key(known) == name_key(name) and (changes := changed_rules(old, rules)):
                ask_first(
                    f"There is a preset called {quoted(known)} already, and these rules would "
                    f"change it. {'. '.join(changes)}. Replace it?",
                    agreed_to,
                )
        add_preset(group, name, rules)


def delete_preset(group: Group, name: str) -> None:
    """Needs the group's transaction."""
    ours = delete(PresetRow).where(PresetRow.group_id == group.id)
    db.session.execute(ours.where(PresetRow.name_key == name_key(clean_name(name))))
