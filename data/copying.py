"""Copying a whole club: backups, and moves between SQLite and PostgreSQL."""

import sqlite3
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, Table, func, literal, select

from data import schema
from data.database import Database
from data.errors import StorageError, UserError
from data.statements import insert_rows
from data.upgrade import copy_sqlite

BATCH = 20_000
PLAIN_TABLES = (schema.word_groups, schema.definitions, schema.entries)


def back_up(db: Database, target: Path) -> None:
    """Write a SQLite file that is the club as of one moment, whichever database it runs on."""
    if target.exists():
        raise UserError(f"{target} already exists; choose a new name for the backup.")
    try:
        if db.path:
            copy_sqlite(db.path, target)
            return
        with TemporaryDirectory(dir=target.parent) as folder:
            with Database(Path(folder) / "backup.db") as copy:
                copy_club(db, copy)
            (Path(folder) / "backup.db").replace(target)
    except (OSError, sqlite3.Error) as error:
        raise StorageError(f"Can't write the backup {target}: {error}.") from None


def copy_club(source: Database, target: Database) -> dict[str, int]:
    """Copy every row into an empty database, all or nothing. Returns the rows of each table."""
    tables = schema.metadata.sorted_tables
    with source.snapshot() as old, target.write() as new:
        if any(new.scalar(select(literal(1)).select_from(table).limit(1)) for table in tables):
            raise UserError(f"{target} already holds a club; copy into an empty database.")
        return {table.name: _copy_table(old, new, table) for table in tables}


def _copy_table(old: Connection, new: Connection, table: Table) -> int:
    copied = 0
    query = select(table).order_by(*table.primary_key).execution_options(yield_per=BATCH)
    for rows in old.execute(query).partitions():
        if table in PLAIN_TABLES:
            insert_rows(new, table, rows)
        else:
            new.execute(table.insert(), [row._asdict() for row in rows])
        copied += len(rows)
    if copied and "id" in table.columns and new.dialect.name == "postgresql":
        sequence = func.pg_get_serial_sequence(table.name, "id")
        new.execute(select(func.setval(sequence, func.max(table.c.id))))
    return copied
