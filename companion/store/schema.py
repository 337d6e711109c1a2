"""Bringing a database to this version's schema."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine

from companion.rules.refusal import Refusal

MIGRATIONS = Path(__file__).parent / "migrations"
_POSTGRES_LOCK = 7_786_669


@cache
def _scripts(folder: Path) -> ScriptDirectory:
    """Kept, as each new one loads every migration again."""
    return ScriptDirectory(str(folder))


def revision_of(connection: Connection) -> str | None:
    """The database's revision, or None if it is empty. One from a newer version is refused."""
    revision = MigrationContext.configure(connection).get_current_revision()
    known = {script.revision for script in _scripts(MIGRATIONS).walk_revisions()}
    if revision is not None and revision not in known:
        raise Refusal(
            "newer_database",
            "The database was written by a newer Rummy Companion, and has been left as it is. "
            "Upgrade to open it",
        )
    return revision


def migrate(
    engine: Engine, keep_copy: Callable[[], object] | None = None, target: str | None = None
) -> None:
    """Upgrade in one transaction, calling `keep_copy` first if there is anything to lose."""
    target = target or str(_scripts(MIGRATIONS).get_current_head())
    with engine.connect() as connection:
        if revision_of(connection) == target:
            return
        # Of processes that start together, one migrates and the others find it done.
        if engine.name == "sqlite":
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_POSTGRES_LOCK})")
        if keep_copy and revision_of(connection) not in (None, target):
            keep_copy()
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        command.upgrade(config, target)
        connection.commit()
