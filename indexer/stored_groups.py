"""Asking the database for one build's word groups."""

from collections.abc import Sequence
from typing import Any

from data.database import Database
from data.errors import UserError
from indexer import hashing

Group = tuple[int, int, Sequence[str]]  # hash, points, words
MAX_KEYS = 30_000  # parameters that one statement can take
MAX_COUNTED_BLANKS = 4


class LexiconReplaced(UserError):
    pass


class StoredGroups:
    def __init__(self, db: Database, build_id: int, name: str) -> None:
        self.db = db
        self.name = name
        self.build_id = build_id
        # A replaced build is deleted bit by bit, so each statement checks that it is still whole.
        self._still_current = f"SELECT 1 FROM lexicons WHERE build_id = {build_id:d}"
        self._ours = f"build_id = {build_id:d} AND EXISTS ({self._still_current})"

    def select(
        self, columns: str, condition: str, values: Sequence[Any] = (), table: str = "word_groups"
    ) -> list[Any]:
        """`columns` and `condition` are SQL: users' text goes in `values`."""
        sql = f"SELECT {columns} FROM {table} WHERE {self._ours} AND {condition}"
        rows = self.db.fetch(sql, values)
        if not rows and not self.db.fetch(self._still_current, ()):
            raise LexiconReplaced(f"The lexicon {self.name} was just replaced; try again.")
        return rows

    def lookup(
        self, columns: str, key: str, values: Sequence[Any], table: str = "word_groups"
    ) -> list[Any]:
        """The rows whose `key` column has one of these values."""
        if len(values) > MAX_KEYS:
            values = list(set(values))  # or a repeat could bring its row once in each statement
        rows = []
        for start in range(0, len(values), MAX_KEYS):
            some = values[start : start + MAX_KEYS]
            marks = ",".join([self.db.placeholder] * len(some))
            rows += self.select(columns, f"{key} IN ({marks})", some, table)
        return rows

    def probe(self, keys: Sequence[int]) -> list[Group]:
        return as_groups(self.lookup("key, carry, points, words", "key", keys))

    def scan(self, mask: int, blanks: int, shortest: int, longest: int) -> list[Group]:
        """At least the groups that a rack with this mask and these blanks spells."""
        condition = f"{of_length(shortest, longest)} AND {within(mask, blanks)}"
        return as_groups(self.select("key, carry, points, words", condition))


def as_groups(rows: list[Any]) -> list[Group]:
    low, whole_hash = hashing.LOW, hashing.whole_hash
    return [
        (whole_hash(row[0], row[1]) if row[1] else row[0] & low, row[2], row[3].split())
        for row in rows
    ]


def of_length(shortest: int, longest: int) -> str:
    return f"key >= {hashing.first_key(shortest)} AND key < {hashing.first_key(longest + 1)}"


def within(mask: int, blanks: int) -> str:
    """SQL for "at most `blanks` bits outside this mask"."""
    if blanks > MAX_COUNTED_BLANKS:
        return "TRUE"  # the expression doubles with each blank, and by now it rules out little
    lacking = f"(mask & {~mask & (1 << hashing.MASK_BITS) - 1})"
    for _ in range(blanks):
        lacking = f"({lacking} & ({lacking} - 1))"  # clears the lowest bit
    return f"{lacking} = 0"
