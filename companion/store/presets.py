"""House rules that a group has saved by name."""

from sqlalchemy import delete, select

from companion.game.names import clean_name, name_key
from companion.rules.house_rules import HouseRules
from companion.rules.refusal import Refusal
from companion.store.database import db
from companion.store.groups import Group, changing
from companion.store.models import PresetRow

MOST_PRESETS = 50


def presets_of(group: Group) -> dict[str, HouseRules]:
    query = select(PresetRow).where(PresetRow.group_id == group.id).order_by(PresetRow.name_key)
    return {row.name: HouseRules(**row.rules) for row in db.session.scalars(query)}


def add_preset(group: Group, name: str, rules: HouseRules) -> None:
    """Replaces a preset of the same name. Needs the group's transaction."""
    key, values = name_key(name), rules.model_dump(mode="json")
    if len({key, *map(name_key, presets_of(group))}) > MOST_PRESETS:
        raise Refusal("group_full", f"A group keeps at most {MOST_PRESETS} presets: delete one")
    db.session.merge(PresetRow(group_id=group.id, name_key=key, name=name, rules=values))


def save_preset(group: Group, text: str, rules: HouseRules) -> None:
    name = clean_name(text)
    with changing(group):
        add_preset(group, name, rules)


def delete_preset(group: Group, text: str) -> None:
    key = name_key(clean_name(text))
    with changing(group):
        db.session.execute(
            delete(PresetRow).where(PresetRow.group_id == group.id, PresetRow.name_key == key)
        )
