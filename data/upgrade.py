"""Telling whose database this is, and running the migrations that it lacks."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from data.errors import StorageError

if TYPE_CHECKING:
    from data.database import Database

MIGRATIONS = Path(__file__).parent.parent / "migrations"


def revisions() -> list[str]:
    """Read from the file names, since importing Alembic would slow every command."""
    return sorted(path.name.partition("_")[0] for path in MIGRATIONS.glob("versions/[0-9]*.py"))


def bring_up_to_date(db: "Database") -> None:
    if _revision(db) == revisions()[-1]:
        return
    if db.path:
        db.path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    with db.exclusive("upgrade"):
        revision = _revision(db)
        if revision == revisions()[-1]:
            return
        if db.path and revision:
            copy_sqlite(db.path, db.path.with_name(f"{db.path.name}.{revision}.backup"))
        elif db.path:
            db.path.touch(0o600)
            db.path.chmod(0o600)
            with db.read() as connection:
                # Without a rollback journal, a kill here leaves nothing to recover.
                connection.exec_driver_sql("PRAGMA journal_mode = MEMORY")
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        _migrate(db)


def _migrate(db: "Database") -> None:
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    with db.write() as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, "head")


def _revision(db: "Database") -> str | None:
    """The schema's revision, or None for an empty database. Refuses one we must not touch."""
    if db.path is None:
        listing = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
    elif db.path.exists():
        listing = "SELECT name FROM sqlite_master"
    else:
        return None
    names = {name for (name,) in _ask(db, listing)}
    if not names:
        return None
    if not {"alembic_version", "lexicons"} <= names:
        raise StorageError(f"{db} is not a Primerack database; choose another with --db.")
    revision = ",".join(row[0] for row in _ask(db, "SELECT version_num FROM alembic_version"))
    if revision not in revisions():
        raise StorageError(f"{db} was made by a newer Primerack; upgrade Primerack to open it.")
    return revision


def _ask(db: "Database", sql: str) -> list[tuple[str]]:
    if db.path is None:
        return db.fetch(sql, ())
    with closing(open_read_only(db.path)) as connection:
        return connection.execute(sql).fetchall()


def open_read_only(path: Path) -> sqlite3.Connection:
    """A connection that cannot change the file, not even by folding in its log on closing."""
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, timeout=30)


def copy_sqlite(source: Path, target: Path) -> None:
    """A consistent copy of a database in use; `target` appears whole or not at all."""
    partial = target.with_name(f"{target.name}.partial")
    partial.unlink(missing_ok=True)
    partial.touch(0o600)
    try:
        with closing(open_read_only(source)) as old, closing(sqlite3.connect(partial)) as new:
            old.backup(new)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
