"""House rules that a group has saved by name."""

from sqlalchemy import delete, select

from companion.game.consequences import changed_rules
from companion.game.names import clean_name, name_key
from companion.rules.fact import Fact
from companion.rules.house_rules import HouseRules
from companion.rules.refusal import Refusal, ask_first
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
        raise Refusal("group_full", Fact("too_many_presets", most=MOST_PRESETS))
    db.session.merge(PresetRow(group_id=group.id, name_key=key, name=name, rules=values))


def save_preset(group: Group, name: str, rules: HouseRules, agreed_to: str | None) -> None:
    with changing(group):
        for known, old in presets_of(group).items():
            if name_key(known) == name_key(name) and (changes := changed_rules(old, rules)):
                ask_first(Fact("replace_preset", name=known, changes=changes), agreed_to)
        add_preset(group, name, rules)


def delete_preset(group: Group, name: str) -> None:
    """Needs the group's transaction."""
    ours = delete(PresetRow).where(PresetRow.group_id == group.id)
    db.session.execute(ours.where(PresetRow.name_key == name_key(clean_name(name))))
