"""Bringing a database to this version's schema.

Alembic takes longer to import than the rest of the app, so only a migration imports it.
"""

from collections.abc import Callable
from pathlib import Path

from sqlalchemy import Connection, Engine, inspect

from companion.rules.refusal import Refusal
from companion.store.models import Base

MIGRATIONS = Path(__file__).parent / "migrations"
_POSTGRES_LOCK = 7_786_669


def _revisions() -> list[str]:
    """Each migration's file begins with its revision."""
    return sorted(path.name.partition("_")[0] for path in MIGRATIONS.glob("versions/[0-9]*.py"))


def create_tables(engine: Engine) -> None:
    """What migrating an empty database would make."""
    with engine.begin() as connection:
        Base.metadata.create_all(connection)
        connection.exec_driver_sql(
            "CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL PRIMARY KEY)"
        )
        connection.exec_driver_sql(f"INSERT INTO alembic_version VALUES ('{_revisions()[-1]}')")


def revision_of(connection: Connection) -> str | None:
    """The database's revision, or None if it is empty. One from a newer version is refused."""
    if not inspect(connection).has_table("alembic_version"):
        return None
    query = "SELECT version_num FROM alembic_version"
    revision: str | None = connection.exec_driver_sql(query).scalar()
    if revision is not None and revision not in _revisions():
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
    target = target or _revisions()[-1]
    with engine.connect() as connection:
        if revision_of(connection) == target:
            return
        from alembic import command
        from alembic.config import Config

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
