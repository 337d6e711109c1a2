"""Whole games out of the database and into it, in the form in which they travel."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from sqlalchemy import bindparam, delete, insert, select, update

from companion.book.copies import Copy, Line, Outcome, is_in_question, require_few_copies
from companion.book.cover import day_in
from companion.book.group_file import MOST_GAMES
from companion.game.draft import DOWN, WILD
from companion.game.names import shared_start
from companion.game.player_results import Result
from companion.rules.fact import Fact
from companion.rules.house_rules import HouseRules
from companion.rules.refusal import Refusal
from companion.rules.units import Unit
from companion.store.database import db, run
from companion.store.games import forget_replay, latest_number
from companion.store.groups import Group, group_row
from companion.store.models import CopyRow, EntryRow, GameRow, ResultRow
from companion.store.regulars import Regulars

_GAMES_AT_A_TIME = 100
_RESULT = [getattr(ResultRow, field) for field in Result._fields]
_CLEAR_RESULTS = delete(ResultRow).where(ResultRow.game_id == bindparam("game"))


def copies_of(row: GameRow, regulars: Regulars) -> list[Copy]:
    return next(load_copies([row], regulars))


def load_copies(rows: Sequence[GameRow], regulars: Regulars) -> Iterator[list[Copy]]:
    """`regulars` must have been read after the rows, so that it has everyone whom they seat."""
    for start in range(0, len(rows), _GAMES_AT_A_TIME):
        some = {row.id: row for row in rows[start : start + _GAMES_AT_A_TIME]}
        logs, others = defaultdict(list), defaultdict(list)
        results: dict[int, dict[int, Result]] = defaultdict(dict)
        entries = select(EntryRow.game_id, EntryRow.body).where(EntryRow.game_id.in_(some))
        for game_id, body in run(entries.order_by(EntryRow.position)):
            logs[game_id].append(body)
        scored = select(ResultRow.game_id, ResultRow.player_id, *_RESULT)
        for game_id, player_id, *result in run(scored.where(ResultRow.game_id.in_(some))):
            results[game_id][player_id] = Result(*result)
        copies = select(CopyRow).where(CopyRow.game_id.in_(some)).order_by(CopyRow.position)
        for other in db.session.scalars(copies):
            others[other.game_id].append(other)
        for id_, row in some.items():
            # Only as far as when the row was read, as later entries may name a newcomer.
            log, outcome = logs[id_][: row.version], _outcome(row, results[id_])
            yield [
                _copy(row, row, len(row.players), log, regulars, outcome),
                *(_copy(row, each, each.opening, each.log, regulars) for each in others[id_]),
            ]


def _outcome(row: GameRow, results: Mapping[int, Result]) -> Outcome:
    by_seat = {seat: results[id_] for seat, id_ in enumerate(row.seats) if id_ in results}
    unit = Unit(row.currency, row.decimals)
    return Outcome(
        row.finished, row.decided, row.has_totals, row.rounds, unit, row.tab, row.game, by_seat
    )


def _copy(
    game: GameRow,
    own: GameRow | CopyRow,
    opening: int,
    log: Sequence[Mapping[str, Any]],
    regulars: Regulars,
    outcome: Outcome | None = None,
) -> Copy:
    shared = {name: game.changed[name] for name in ("day", "archived") if name in game.changed}
    return Copy(
        id=game.uid,
        started=game.started,
        day=game.day,
        archived=game.archived,
        seats=tuple(regulars.by_id[id_].id for id_ in own.seats),
        opening=opening,
        rules=HouseRules(**own.rules),
        log=tuple(map(Line.of, log)),
        set_aside=own.set_aside,
        outcome=outcome,
        changed={**own.changed, **shared},
    )


def add_copies(
    group: Group, regulars: Regulars, copies: Sequence[Copy], **columns: object
) -> GameRow:
    """A new game. Needs the group's transaction."""
    number = latest_number(group) + 1
    require_room_for_games(number)
    row = GameRow(group_id=group.id, number=number, draft_number=0, **columns)
    write_copies(group, row, regulars, [], copies)
    return row


def require_room_for_games(count: int) -> None:
    if count > MOST_GAMES:
        raise Refusal("group_full", Fact("too_many_games", most=MOST_GAMES))


def write_copies(
    group: Group, row: GameRow, regulars: Regulars, before: Sequence[Copy], after: Sequence[Copy]
) -> None:
    """Makes the first copy the game, and keeps the others beside it. Needs the transaction."""
    require_few_copies(after)
    main, *others = after
    seats = [regulars.ids[each] for each in main.seats]
    outcome = main.outcome or Outcome.of(main.replay(regulars.at_table(seats)))
    zone = group_row(group).time_zone
    if before:
        forget_replay(row)
        row.draft = _reseated(row.draft, dict(zip(row.seats, seats, strict=False)))
        if main.rules.game != row.game:
            # Its cards could not even be read.
            row.draft, row.draft_number = {}, row.draft_number + 1
        row.change_count += 1
    row.uid, row.started, row.day, row.archived = main.id, main.started, main.day, main.archived
    row.played = main.day or day_in(zone, main.started)
    row.players, row.latecomers = seats[: main.opening], seats[main.opening :]
    row.rules, row.changed = main.rules.as_json(), main.changed
    row.set_aside, row.in_question = main.set_aside, is_in_question(after)
    write_outcome(row, outcome, len(main.log))
    _write_log(row, before[0] if before else None, main)
    if before[1:]:
        db.session.execute(delete(CopyRow).where(CopyRow.game_id == row.id))
    db.session.add_all(
        CopyRow(
            game_id=row.id,
            position=position,
            seats=[regulars.ids[id_] for id_ in each.seats],
            opening=each.opening,
            rules=each.rules.as_json(),
            log=[line.body for line in each.log],
            set_aside=each.set_aside,
            changed=each.changed,
        )
        for position, each in enumerate(others, 1)
    )


def write_outcome(row: GameRow, outcome: Outcome, version: int) -> None:
    """All that follows from the log."""
    is_new = row.id is None
    row.version = version
    row.mark_changed()
    row.finished, row.decided, row.has_totals, row.rounds, unit, row.tab, row.game, _ = outcome
    results = outcome.results
    row.currency, row.decimals = unit
    db.session.add(row)
    db.session.flush()
    if not is_new:
        run(_CLEAR_RESULTS, {"game": row.id})
    seats = row.seats
    standings = [
        {"game_id": row.id, "player_id": seats[seat], **result._asdict()}
        for seat, result in results.items()
    ]
    run(insert(ResultRow), standings)


def _write_log(row: GameRow, old: Copy | None, new: Copy) -> None:
    ours = EntryRow.game_id == row.id
    same = shared_start(old.story, new.story) - 1 if old else 0
    if old and same < len(old.log):
        run(delete(EntryRow).where(ours, EntryRow.position > same))
        row.switches += 1
        row.draft, row.draft_number = {}, row.draft_number + 1
    entries = []
    for position, line in enumerate(new.log, 1):
        if position > same:
            body, ended = line.body, None
            # The hands that were being entered here are those of a round that is now over.
            if body["type"] == "round":
                ended, row.draft, row.draft_number = row.draft_number, {}, row.draft_number + 1
            entry = {"position": position, "body": body, "ended_draft": ended}
            entries.append({"game_id": row.id, **entry})
        elif old and line != old.log[position - 1]:
            run(update(EntryRow).where(ours, EntryRow.position == position).values(body=line.body))
    if entries:
        run(insert(EntryRow), entries)


def _reseated(draft: dict[str, Any], heirs: Mapping[int, int]) -> dict[str, Any]:
    """A draft names players by id, so its hands must follow a seat that is given away."""
    slots = {
        name if name in (DOWN, WILD) else str(heirs.get(int(name), name)): slot
        for name, slot in draft.items()
    }
    if (declarer := slots.get(DOWN, {}).get("content", {}).get("player")) in heirs:
        slots[DOWN] = slots[DOWN] | {
            "content": slots[DOWN]["content"] | {"player": heirs[declarer]}
        }
    return slots
