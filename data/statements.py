"""Ways to write rows that SQLAlchemy has no fast, portable form for."""

from collections.abc import Sequence
from functools import cache
from itertools import chain
from typing import Any

from sqlalchemy import Connection, Executable, Table, bindparam, text

ROWS_A_STATEMENT = 200


def insert_rows(connection: Connection, table: Table, rows: Sequence[Sequence[Any]]) -> None:
    """Insert many rows of plain numbers and text, in the table's column order, fast."""
    target = f"{table.name} ({', '.join(table.columns.keys())})"
    if connection.dialect.name == "postgresql":
        cursor: Any = connection.connection.cursor()
        with cursor.copy(f"COPY {target} FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)
        return
    marks = f"({','.join('?' * len(table.columns))})"
    for start in range(0, len(rows), ROWS_A_STATEMENT):
        batch = rows[start : start + ROWS_A_STATEMENT]
        sql = f"INSERT INTO {target} VALUES {','.join([marks] * len(batch))}"
        connection.exec_driver_sql(sql, tuple(chain.from_iterable(batch)))


def upsert(connection: Connection, table: Table, rows: Sequence[dict[str, Any]]) -> None:
    """Insert rows, overwriting those that have the same primary key."""
    if rows:
        connection.execute(_upsert_statement(table), rows)


@cache
def _upsert_statement(table: Table) -> Executable:
    # Spelt out because both databases take it, and their dialects' own forms are never cached.
    names = table.columns.keys()
    keys = table.primary_key.columns.keys()
    changes = ", ".join(f"{name} = excluded.{name}" for name in names if name not in keys)
    return text(
        f"INSERT INTO {table.name} ({', '.join(names)}) VALUES (:{', :'.join(names)}) "
        f"ON CONFLICT ({', '.join(keys)}) DO {f'UPDATE SET {changes}' if changes else 'NOTHING'}"
    ).bindparams(*(bindparam(column.name, type_=column.type) for column in table.columns))
