"""Games and groups as files."""

import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

from sqlalchemy import select

from companion.book.copies import Copy, by_name
from companion.book.cover import Cover
from companion.book.ids import is_undated
from companion.book.people import Regular
from companion.game.game_file import FORMAT, game_as_json
from companion.game.json_text import MOST_FIELDS
from companion.rules.fact import Fact
from companion.rules.refusal import Refusal
from companion.store.copies import copies_of, load_copies
from companion.store.covers import cover_of
from companion.store.database import db
from companion.store.games import game_row
from companion.store.groups import Group
from companion.store.models import GameRow, PaymentRow
from companion.store.regulars import Regulars
from companion.store.tab import payments_of


def export_game(group: Group, number: int, copy: int = 0) -> dict[str, Any]:
    row = game_row(group, number)
    regulars = Regulars(group)
    copies = copies_of(row, regulars)
    if copy >= len(copies):
        raise Refusal("not_found", Fact("copies_changed"))
    return _game(copies[copy], regulars, alone=True)


def export_group(group: Group, only: Collection[str] | None = None, *, tab: bool = True) -> bytes:
    """The group file, with a line for each game. Indented, a full group would be too large.

    It can be kept to `only` the games with these ids, and go without the `tab`'s payments.
    """
    ours = select(GameRow).where(GameRow.group_id == group.id)
    if only is not None:
        ours = ours.where(GameRow.uid.in_(only))
    rows = list(db.session.scalars(ours.order_by(GameRow.number)))
    payments = payments_of(group) if tab else []
    # Read last, so that it has everyone whom the rest names.
    regulars = Regulars(group)
    # What does not count is listed apart, where a program that adds things up will not find it.
    held = [each for each in payments if not each.counts and not each.undone]
    head = _cover(cover_of(group)) | {
        "players": list(regulars.listed.values()),
        "regulars": [_regular(each) for each in regulars.by_id.values()],
        "payments": [_payment(each, regulars) for each in payments if each.counts or each.undone],
        **_given(
            payments_set_aside=[_payment(each, regulars) for each in held],
            other_games=only is not None and _others_like(group, rows),
        ),
    }
    games, aside = [], []
    for main, *others in load_copies(rows, regulars):
        games.append(_compact(_game(main, regulars) | {"archived": main.archived}))
        aside += [_compact(_game(each, regulars)) for each in others]
    lists = [_list(b"games", games), *([_list(b"games_set_aside", aside)] if aside else [])]
    return b"%s,%s}\n" % (_compact(head).removesuffix(b"}"), b",".join(lists))


def _others_like(group: Group, rows: Sequence[GameRow]) -> list[str]:
    """A game is only ever taken for one of about its date, or for one that has no date."""
    days = {row.played + timedelta(offset) for row in rows for offset in (-1, 0, 1)}
    starts, any_undated = {row.started for row in rows}, any(is_undated(row.uid) for row in rows)
    everyone = select(GameRow.uid, GameRow.played, GameRow.started)
    alike = {
        uid
        for uid, played, started in db.session.execute(everyone.where(GameRow.group_id == group.id))
        if rows and (any_undated or is_undated(uid) or played in days or started in starts)
    }
    return sorted(alike - {row.uid for row in rows})


def _list(name: bytes, lines: Iterable[bytes]) -> bytes:
    return b'"%s":[\n%s\n]' % (name, b",\n".join(lines))


def _compact(data: object) -> bytes:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode()


def _time(time: datetime) -> str:
    return time.astimezone(UTC).isoformat().replace("+00:00", "Z")


def _times(changed: Mapping[str, datetime]) -> dict[str, str]:
    return {name: _time(time) for name, time in sorted(changed.items())}


def _given(**fields: object) -> dict[str, object]:
    return {name: value for name, value in fields.items() if value}


def _cover(cover: Cover) -> dict[str, Any]:
    presets = cover.presets.values()
    changed = sorted((each.when("rules"), each.name) for each in presets if each.changed)
    return {
        "format": FORMAT,
        "id": cover.id,
        "name": cover.name,
        "presets": {each.name: each.rules.as_json() for each in presets if each.rules},
        **_given(
            time_zone=cover.time_zone,
            changed=_times(cover.changed),
            presets_changed=_times({name: at for at, name in changed[-MOST_FIELDS:]}),
        ),
    }


def _regular(each: Regular) -> dict[str, Any]:
    listing = each.listing != "shown" and each.listing
    marks = _given(same_as=each.same_as, listing=listing, changed=_times(each.changed))
    return {"id": each.id, "name": each.name, **marks}


def _payment(row: PaymentRow, regulars: Regulars) -> dict[str, Any]:
    return {
        "from": regulars.names[row.payer_id],
        "to": regulars.names[row.payee_id],
        "amount": row.amount,
        "currency": row.currency,
        "decimals": row.decimals,
        "at": _time(row.at),
        "undone": row.undone,
        "id": row.uid,
        "from_id": regulars.by_id[row.payer_id].id,
        "to_id": regulars.by_id[row.payee_id].id,
        **_given(repeats=row.repeats, answer=row.answer, changed=_times(row.changed)),
    }


def _game(copy: Copy, regulars: Regulars, *, alone: bool = False) -> dict[str, Any]:
    """In a group file, it lists only those regulars whom their names would not find."""
    names = regulars.seated_in(copy)
    bodies = (line.body for line in copy.log)
    named = []
    for name, each in zip(names, map(regulars.people.__getitem__, copy.seats), strict=True):
        is_his_own = each.is_listed and each.name == name
        if alone or not is_his_own:
            renamed = {field: at for field, at in each.changed.items() if field == "name"}
            changed = _given(changed=is_his_own and _times(renamed))
            named.append({"id": each.id, "name": name, **changed})
    return game_as_json(names[: copy.opening], copy.rules, by_name(bodies, names, copy.rules)) | {
        "started": _time(copy.started),
        "id": copy.id,
        **_given(
            day=copy.day and copy.day.isoformat(),
            archived=copy.archived,
            regulars=named,
            set_aside=copy.set_aside,
            changed=_times(copy.changed),
        ),
    }
