"""Backups. One is always a SQLite file, so it can be restored into either kind of database."""

import sqlite3
from contextlib import closing, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock
from sqlalchemy import URL, Connection, MetaData, func, select
from sqlalchemy.exc import DatabaseError

from companion.rules.refusal import Refusal
from companion.store.database import file_url, upkeep_engine
from companion.store.models import now
from companion.store.schema import migrate, revision_of


def dated_path(folder: Path, occasion: str) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    stem = f"{now():%Y%m%d-%H%M%S}-{occasion}"
    taken = len(list(folder.glob(f"{stem}*.sqlite3")))
    return folder / f"{stem}{f'-{taken + 1}' if taken else ''}.sqlite3"


def open_database(url: URL, backups: Path) -> None:
    """Make or upgrade the database, keeping a copy from before any upgrade."""
    engine = upkeep_engine(url)
    sqlite = engine.name == "sqlite"
    # SQLite does not wait for its own lock when one process changes the mode while another writes.
    with FileLock(Path(str(url.database)).with_name("wal.lock")) if sqlite else nullcontext():
        migrate(engine, lambda: back_up(url, dated_path(backups, "before-upgrade")))
        if sqlite:
            with engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")


def back_up(url: URL, path: Path) -> Path:
    """Write the database as it was at one moment, whatever is being saved meanwhile."""
    if path.exists():
        raise Refusal("file_exists", f"{path} exists already: choose another name")
    # A backup that was cut short must never bear a backup's name.
    with TemporaryDirectory(dir=path.parent) as folder:
        partial = Path(folder) / "partial"
        partial.touch(0o600)
        if url.drivername == "sqlite":
            _copy_file(Path(str(url.database)), partial, "DELETE")
        else:
            engine = upkeep_engine(url).execution_options(isolation_level="REPEATABLE READ")
            copy = upkeep_engine(file_url(partial))
            with engine.connect() as source:
                migrate(copy, target=revision_of(source))
                with copy.begin() as target:
                    _copy_rows(source, target)
        return partial.rename(path)


def restore(url: URL, path: Path, backups: Path) -> Path | None:
    """Replace everything with a backup. Returns where the replaced database was kept."""
    with TemporaryDirectory() as folder:
        staged = _staged(path, Path(folder) / "staged")
        kept = dated_path(backups, "before-restore")
        if url.drivername == "sqlite":
            live = Path(str(url.database))
            _keep_file(live, kept)
            _copy_file(staged, live, "WAL")
        else:
            open_database(url, backups)
            with (
                upkeep_engine(file_url(staged)).connect() as source,
                upkeep_engine(url).begin() as target,
            ):
                # Every save starts at this table, so none can fall between the copy and the swap.
                target.exec_driver_sql("LOCK TABLE groups IN EXCLUSIVE MODE")
                back_up(url, kept)
                _copy_rows(source, target)
    return kept if kept.exists() else None


def _staged(path: Path, staged: Path) -> Path:
    """A checked copy of the backup, at this version's schema."""
    engine = upkeep_engine(file_url(staged))
    try:
        _copy_file(path, staged, "DELETE")
        with engine.connect() as connection:
            intact = connection.exec_driver_sql("PRAGMA integrity_check").scalar() == "ok"
            usable = intact and revision_of(connection)
    except (sqlite3.DatabaseError, DatabaseError):
        usable = False
    if not usable:
        raise Refusal("bad_backup", f"{path} is not a Rummy Companion backup, or is damaged")
    migrate(engine)
    return staged


def _keep_file(live: Path, kept: Path) -> None:
    if not live.exists():
        return
    try:
        back_up(file_url(live), kept)
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname not in ("SQLITE_CORRUPT", "SQLITE_NOTADB"):
            raise
        # A damaged database is the usual reason to restore. It is moved aside as it is.
        for part in live.parent.glob(f"{live.name}*"):
            part.rename(kept.with_name(kept.name + part.name.removeprefix(live.name)))


def _copy_file(source: Path, target: Path, journal_mode: str) -> None:
    if not source.is_file():
        raise Refusal("no_such_file", f"There is no database at {source}")
    with closing(sqlite3.connect(source)) as reader, closing(sqlite3.connect(target)) as writer:
        reader.backup(writer)
        writer.execute(f"PRAGMA journal_mode = {journal_mode}")


def _copy_rows(source: Connection, target: Connection) -> None:
    """Both are at the same revision, which need not be the one that the models describe."""
    theirs, ours = MetaData(), MetaData()
    theirs.reflect(source)
    ours.reflect(target)
    tables = [table for table in ours.sorted_tables if table.name in theirs.tables]
    for table in reversed(tables):
        target.execute(table.delete())
    for table in tables:
        for rows in source.execute(theirs.tables[table.name].select()).mappings().partitions(1_000):
            target.execute(table.insert(), [dict(row) for row in rows])
        if target.engine.name == "postgresql" and "id" in table.c:
            sequence = func.pg_get_serial_sequence(table.name, "id")
            target.execute(select(func.setval(sequence, func.coalesce(func.max(table.c.id), 1))))
