"""What a merge would change, as plain data that can wait in the database until it is shown."""

from collections import Counter
from datetime import timedelta
from typing import Any

from companion.book.group_file import Book
from companion.book.matching import table_mates
from companion.book.payments import repeats_to_hold
from companion.book.people import person
from companion.game.names import name_key, one_slip_from
from companion.rules.fact import Fact
from companion.store.covers import today_for
from companion.store.merges import GameChange, Merge
from companion.words.amounts import say_money
from companion.words.language import _
from companion.words.merges import listing_changed
from companion.words.phrases import day, quoted
from companion.words.telling import tell

_MOST_LISTED = 30


def preview(merge: Merge, book: Book) -> dict[str, Any]:
    changes = [change for change in merge.games if change.effect != "unchanged"]
    changes.sort(key=lambda change: (change.effect == "added", merge.played(change.game)))
    tomorrow = today_for(merge.group) + timedelta(1)
    days = [merge.played(change.game) for change in changes]
    future = [tell(Fact("dated_in_the_future", day=each)) for each in days if each > tomorrow][:1]
    others = [*_people(merge), *_payments(merge), *_cover(merge)]
    return {
        "counts": merge.counts,
        "games": [_game(merge, change) for change in changes[:_MOST_LISTED]],
        "more_games": len(changes[_MOST_LISTED:]),
        "others": others[:_MOST_LISTED],
        "more_others": len(others[_MOST_LISTED:]),
        "names": _names(merge, book),
        "regulars": merge.regulars.shown,
        "of_another_group": book.cover.id not in (None, merge.cover.id),
        "future": next(iter(future), None),
        "changes_nothing": not (changes or others),
    }


def _name(merge: Merge, id_: str) -> str:
    return merge.people[person(merge.people, id_)].name


def _game(merge: Merge, change: GameChange) -> dict[str, Any]:
    game, outcome = change.game, change.game.outcome
    results = sorted(outcome.results.items(), key=lambda each: each[1].place) if outcome else []
    has_totals = outcome and outcome.has_totals
    return {
        "effect": change.effect,
        "number": change.number,
        "day": day(merge.played(game)),
        "players": [
            (_name(merge, game.seats[seat]), result.total if has_totals else None, result.place)
            for seat, result in results
        ],
    }


def _names(merge: Merge, book: Book) -> list[dict[str, Any]]:
    """Each of the book's names that is not plainly a regular's, with whom it may be."""
    known = {name_key(name): name for name in merge.regulars.listed.values()}
    mates, asked = table_mates(book), []
    games = Counter(seat for game in book.games for seat in game.copies[0].seats)
    # The commoner spelling comes first, and the rarer is taken to be the slip.
    for key in sorted(book.names, key=lambda key: -games[key]):
        name, taken_for = book.names[key], _name(merge, merge.who[key])
        is_new = name_key(taken_for) == name_key(name)
        if is_new and name_key(name) in known:
            continue
        beside = [_name(merge, merge.who.get(mate, mate)) for mate in mates[key]]
        near = one_slip_from(name, [each for each in known.values() if each not in beside])
        about = {"taken_for": "" if is_new else taken_for, "near": near if is_new else None}
        asked.append({"name": name, "games": games[key], "beside": beside, **about})
        known.setdefault(name_key(taken_for), taken_for)
    return sorted(asked, key=lambda each: not each["near"])


def _people(merge: Merge) -> list[str]:
    before, lines = merge.regulars.people, []
    for id_, now in merge.people.items():
        was, name = before.get(id_), _name(merge, id_)
        old_name = before[person(before, id_)].name if was else None
        if not was:
            is_known = name in merge.regulars.listed.values() or id_ in merge.who.values()
            lines += [_("{player} joins the regulars", player=name)] * (
                now.is_listed and not is_known
            )
        elif old_name != name and now.same_as != was.same_as:
            lines.append(
                _("{player} and {other} become one person", player=old_name, other=name)
                if now.same_as
                else _("{player} and {other} are two people again", player=old_name, other=name)
            )
        elif old_name != name and not now.same_as:
            lines.append(_("{old} is renamed {new}", old=old_name, new=name))
        if was and was.listing != now.listing and id_ not in merge.who.values():
            lines.append(listing_changed(name, now.listing))
    return lines


def _payments(merge: Merge) -> list[str]:
    before, lines = {each.id: each for each in merge.paid_before}, []
    held = repeats_to_hold(merge.paid)
    for each in merge.paid:
        was = before.get(each.id)
        if was and (was.undone, was.repeats, was.answer) == (
            each.undone,
            each.repeats,
            each.answer,
        ):
            continue
        payment = _(
            "{payer} paid {payee} {amount}",
            payer=_name(merge, each.payer),
            payee=_name(merge, each.payee),
            amount=say_money(each.amount, each.unit),
        )
        if each.undone:
            lines.append(_("Undone: {payment}", payment=payment))
        elif each.id in held and not each.answer:
            lines.append(
                _("Recorded on both copies, so you will be asked: {payment}", payment=payment)
            )
        elif each.id in held:
            lines.append(_("Recorded twice, and counted once: {payment}", payment=payment))
        elif each.answer == "separate":
            lines.append(_("Paid twice, and counted twice: {payment}", payment=payment))
        else:
            lines.append(payment)
    return lines


def _cover(merge: Merge) -> list[str]:
    was, now, lines = merge.cover_before, merge.cover, []
    if now.name != was.name:
        lines.append(
            _("The group is called {name}", name=now.name)
            if now.name
            else _("The group has no name")
        )
    if now.time_zone != was.time_zone:
        lines.append(_("The time zone is {zone}", zone=now.time_zone))
    for key, each in now.presets.items():
        if each.rules != (was.presets[key].rules if key in was.presets else None):
            lines.append(
                _("The preset {name} is saved", name=quoted(each.name))
                if each.rules
                else _("The preset {name} is deleted", name=quoted(each.name))
            )
    return lines
