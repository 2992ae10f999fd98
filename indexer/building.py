"""Building, replacing and removing lexicons, all or nothing.

A build writes rows that nobody reads, in short transactions, and then moves one pointer.
"""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, delete, insert, select

from data import bundled
from data.database import Database
from data.errors import UserError
from data.schema import builds, definitions, lexicons, versions, word_groups
from data.statements import insert_rows, upsert
from indexer.catalogue import BUNDLED, check_name, find_lexicon, list_lexicons, no_such_lexicon
from indexer.grouping import Groups, distinct
from indexer.tile_files import load_tile_set
from indexer.word_lists import ReadOptions, WordList, read_word_list

ROWS_A_TRANSACTION = 20_000

Progress = Callable[[float], None]


@dataclass(frozen=True)
class Built:
    lexicon: str
    words: int
    groups: int
    definitions: int


def bundled_word_list(options: ReadOptions | None = None) -> WordList:
    words = read_word_list(bundled.WORDS, load_tile_set("english"), options)
    words.definitions = bundled.definitions()
    return words


def build_bundled_if_missing(db: Database, progress: Progress = lambda _: None) -> None:
    with db.exclusive("index"):
        if not find_lexicon(db, BUNDLED):
            _build(db, BUNDLED, bundled_word_list(), BUNDLED, progress)


def build_lexicon(
    db: Database,
    name: str,
    words: WordList,
    *,
    replace: bool = False,
    source: str | None = None,
    progress: Progress = lambda _: None,
) -> Built:
    """`source` names the input; building from the same one again needs no leave to replace."""
    name = check_name(name)
    with db.exclusive("index"):
        taken = [listed for listed in list_lexicons(db) if listed.name == name]
        if taken and not replace and (source is None or source != taken[0].source):
            raise UserError(f"A lexicon called {name} exists; add --replace, or choose a --name.")
        return _build(db, name, words, source, progress)


def remove_lexicon(db: Database, name: str) -> None:
    with db.exclusive("index"):
        with db.write() as connection:
            gone = connection.execute(delete(lexicons).where(lexicons.c.name == name.lower()))
        if not gone.rowcount:
            raise no_such_lexicon(db, name)
        _clear_debris(db)


def _build(
    db: Database, name: str, words: WordList, source: str | None, progress: Progress
) -> Built:
    tile_set = words.tile_set
    by_length = {length: distinct(words.codes[length], length) for length in sorted(words.codes)}
    fingerprint = hashlib.sha256(json.dumps([tile_set.tiles, tile_set.blanks]).encode())
    for length, array in by_length.items():
        fingerprint.update(bytes([length]) + array.tobytes())
    _clear_debris(db)
    with db.write() as connection:
        build_id = connection.execute(insert(builds).returning(builds.c.id)).scalar_one()
    count = sum(map(len, by_length.values()))
    work, done = count + len(words.definitions), 0.0
    groups_by_length = {}
    for length, array in by_length.items():
        groups = Groups(tile_set, array, by_length.get(length + 1))
        groups_by_length[length] = len(groups)
        for rows in groups.rows(build_id, ROWS_A_TRANSACTION):
            with db.write() as connection:
                insert_rows(connection, word_groups, rows)
            done += len(rows) * len(array) / len(groups)
            progress(done / work)
    defined = sorted(words.definitions)
    for start in range(0, len(defined), ROWS_A_TRANSACTION):
        batch = defined[start : start + ROWS_A_TRANSACTION]
        rows = [(build_id, word, words.definitions[word]) for word in batch]
        with db.write() as connection:
            insert_rows(connection, definitions, rows)
        progress((count + start + len(batch)) / work)
    with db.write() as connection:
        version_id = _version(
            connection,
            fingerprint=fingerprint.hexdigest(),
            name=name,
            tile_set=tile_set.spec,
            words=count,
            groups_by_length=groups_by_length,
        )
        pointer = {"name": name, "version_id": version_id, "build_id": build_id, "source": source}
        upsert(connection, lexicons, [pointer])
        if not db.path:
            connection.exec_driver_sql("ANALYZE word_groups, definitions")
    _clear_debris(db)
    return Built(name, count, sum(groups_by_length.values()), len(defined))


def _version(connection: Connection, **values: Any) -> int:
    known = select(versions.c.id).where(versions.c.fingerprint == values["fingerprint"])
    new = insert(versions).values(values).returning(versions.c.id)
    return int(connection.scalar(known) or connection.execute(new).scalar_one())


def _clear_debris(db: Database) -> None:
    """Delete the builds that no lexicon points to. The caller holds the index lock."""
    unused = select(builds.c.id).where(builds.c.id.not_in(select(lexicons.c.build_id)))
    with db.read() as connection:
        debris = connection.scalars(unused).all()
    for build_id in debris:
        for key in (word_groups.c.key, definitions.c.word):
            ours = key.table.c.build_id == build_id
            batch_end = select(key).where(ours).order_by(key).offset(ROWS_A_TRANSACTION).limit(1)
            while True:
                with db.write() as connection:
                    end = connection.scalar(batch_end)
                    rows = delete(key.table).where(ours)
                    connection.execute(rows if end is None else rows.where(key <= end))
                if end is None:
                    break
        with db.write() as connection:
            connection.execute(delete(builds).where(builds.c.id == build_id))
