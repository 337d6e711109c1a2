"""Groups, the links that open them, and the transaction in which one is changed."""

import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import IntEnum
from typing import NamedTuple

from sqlalchemy import bindparam, delete, or_, select, update

from companion.game.names import clean_name
from companion.rules.refusal import Refusal
from companion.store.changes import changes
from companion.store.database import db, run
from companion.store.models import GroupRow

KEY_BYTES = 16


class Role(IntEnum):
    """Each role may do all that the ones before it may."""

    WATCH = 0
    PLAY = 1
    OWNER = 2


class Group(NamedTuple):
    id: int
    name: str | None
    pulse: int
    watch_key: str
    play_key: str
    owner_key: str

    @property
    def keys(self) -> tuple[str, str, str]:
        return self.watch_key, self.play_key, self.owner_key


_KEYS = (GroupRow.watch_key, GroupRow.play_key, GroupRow.owner_key)
_GROUPS = select(GroupRow.id, GroupRow.name, GroupRow.pulse, *_KEYS)
_BY_KEY = _GROUPS.where(or_(*(column == bindparam("key") for column in _KEYS)))
_LOCK = (
    update(GroupRow)
    .where(GroupRow.id == bindparam("group"), GroupRow.play_key == bindparam("key"))
    .values(pulse=GroupRow.pulse + 1)
    .returning(GroupRow.pulse)
)


def unknown_link() -> Refusal:
    return Refusal(
        "unknown_link",
        "This link opens nothing. It may be cut short, or its group may have new links: "
        "ask someone at the table to show the QR code",
    )


def find_group(key: str) -> Group | None:
    row = run(_BY_KEY, {"key": key}).first()
    return Group(*row) if row else None


def find_groups(keys: Iterable[str]) -> list[Group]:
    wanted = list(keys)
    query = _GROUPS.where(or_(*(column.in_(wanted) for column in _KEYS)))
    return [Group(*row) for row in db.session.execute(query)]


def all_groups() -> list[Group]:
    return [Group(*row) for row in db.session.execute(_GROUPS.order_by(GroupRow.id))]


def _new_keys() -> dict[str, str]:
    return {column.key: secrets.token_hex(KEY_BYTES) for column in _KEYS}


@contextmanager
def _transaction() -> Iterator[None]:
    try:
        yield
        db.session.commit()
    except BaseException:
        db.session.rollback()
        raise


@contextmanager
def founding(name: str | None = None) -> Iterator[Group]:
    """A new group, which comes to exist together with what is put into it, or not at all."""
    with _transaction():
        row = GroupRow(name=name, pulse=0, **_new_keys())
        db.session.add(row)
        db.session.flush()
        yield Group(row.id, name, 0, row.watch_key, row.play_key, row.owner_key)


@contextmanager
def changing(group: Group) -> Iterator[Group]:
    """One transaction, during which nobody else changes the group.

    The first statement is a write, which takes the lock on both databases. So what is read inside
    is current, and stays so until the commit.
    """
    with _transaction():
        db.session.expire_all()
        pulse = run(_LOCK, {"group": group.id, "key": group.play_key}).scalar()
        if pulse is None:
            raise unknown_link()
        yield group._replace(pulse=pulse)
    changes().announce(group.id, pulse)


def name_group(group: Group, text: str) -> None:
    name = clean_name(text) if text.strip() else None
    with changing(group):
        db.session.execute(update(GroupRow).where(GroupRow.id == group.id).values(name=name))


def replace_links(group: Group, *, owners_too: bool) -> Group:
    keys = _new_keys() | ({} if owners_too else {"owner_key": group.owner_key})
    with changing(group):
        db.session.execute(update(GroupRow).where(GroupRow.id == group.id).values(keys))
    return Group(group.id, group.name, group.pulse, **keys)


def delete_group(group: Group) -> None:
    with changing(group):
        db.session.execute(delete(GroupRow).where(GroupRow.id == group.id))
