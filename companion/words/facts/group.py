"""A group, its links and its limits, and the database that holds it."""

from collections.abc import Sequence

from companion.words.language import _
from companion.words.phrases import (
    grouped,
    quoted,
    sentences,
)


def unknown_link() -> str:
    return _(
        "This link opens nothing. It may be cut short, or its group may have new links: "
        "ask someone at the table to show the QR code"
    )


def no_such_game(game: int) -> str:
    return _("This group has no game {number}", number=game)


def no_such_payment() -> str:
    return _("This group has no such payment")


def not_in_this_game() -> str:
    return _("That player is not in this game")


def not_in_this_group() -> str:
    return _("That player is not in this group")


def not_a_regular(player: str) -> str:
    return _("{player} is not in this group", player=player)


def too_many_games(most: int) -> str:
    return _("A group holds at most {most} games: start a new one", most=grouped(most))


def too_many_regulars(most: int) -> str:
    return _("A group has at most {most} players", most=most)


def too_many_presets(most: int) -> str:
    return _("A group keeps at most {most} presets: delete one", most=most)


def too_many_payments(most: int) -> str:
    return _("A group records at most {most} payments", most=grouped(most))


def replace_preset(name: str, changes: Sequence[str]) -> str:
    return _(
        "There is a preset called {name} already, and these rules would change it. {changes}. "
        "Replace it?",
        name=quoted(name),
        changes=sentences(changes),
    )


def renamed_meanwhile(names: Sequence[tuple[str, str, str]]) -> str:
    return " ".join(
        _(
            "Another phone has changed {was} to {now}. Make it {wanted}?",
            was=quoted(was),
            now=quoted(now),
            wanted=quoted(wanted),
        )
        for was, now, wanted in names
    )


def database_locked() -> str:
    return _("The database is busy, or locked by another program")


def disk_full() -> str:
    return _("The server's disk is full, or cannot be written to")


def database_down() -> str:
    return _("The database is not answering")
