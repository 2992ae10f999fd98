"""Zyzzyva's cardbox file, Anagrams.db: bringing one in, and writing one out."""

import math
import sqlite3
from collections import defaultdict
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from sqlalchemy import select

from data.errors import UserError
from data.schema import cards as card_rows
from data.upgrade import open_read_only
from indexer.lexicon import Lexicon
from trainer.records import cards
from trainer.records.cards import MAX_CARDS, Deck, Kind, NewCard
from trainer.records.club import Club
from trainer.rules.scheduling import Memory

TALLIES = ("correct", "incorrect", "streak", "last_correct")
LATEST = 2**33  # no real time or count is larger
IS_A_TABLE = "SELECT 1 FROM sqlite_master WHERE type = 'table' AND lower(name) = 'questions'"
SCHEMA = """
CREATE TABLE questions (question varchar(16), correct integer, incorrect integer, streak integer,
    last_correct integer, difficulty integer, cardbox integer, next_scheduled integer);
CREATE UNIQUE INDEX question_index ON questions (question);
"""


@dataclass(frozen=True)
class Imported:
    added: int
    updated: int
    already_there: int
    skipped: dict[str, list[str]]  # the questions, by reason

    @property
    def summary(self) -> str:
        skipped = sum(map(len, self.skipped.values()))
        new = f"Added {self.added:,};" + f" updated {self.updated:,};" * bool(self.updated)
        return f"{new} already there {self.already_there:,}; skipped {skipped:,}."

    @property
    def skipped_lines(self) -> list[str]:
        return [
            f"Skipped {len(questions):,}, {reason}: {', '.join(q[:21] for q in questions[:3])}"
            for reason, questions in self.skipped.items()
        ]


def import_cardbox(club: Club, player_id: int, lexicon: Lexicon, path: Path) -> Imported:
    tile_set, now = lexicon.tile_set, club.now()
    skipped = defaultdict(list)
    enrolled = []
    for row in _read(path):
        question, box = str(row["question"]), _number(row["cardbox"])
        tiles = tile_set.read(question[:100])
        if row["cardbox"] in (None, "") or (box is not None and box < 0):
            skipped["not in a box"].append(question)
        elif box is None:
            skipped["an unreadable box"].append(question)
        elif row["question"] is None or not tile_set.has_tiles(tiles):
            skipped["not an alphagram of this tile set"].append(question)
        elif row.get("next_scheduled") not in (None, "") and _time(row["next_scheduled"]) is None:
            skipped["an unreadable due date"].append(question)
        else:
            enrolled.append((tile_set.arrange(tiles), int(box), row))
    known = lexicon.anagrams(tiles for tiles, _, _ in enrolled)
    wanted = []
    for tiles, box, row in enrolled:
        if tiles not in known:
            skipped[f"no word in {lexicon.name}"].append(str(row["question"]))
            continue
        due = max(0, _time(row.get("next_scheduled")) or 0) or now
        tallies = {name: int(_time(row.get(name)) or 0) for name in TALLIES}
        wanted.append(
            NewCard(tile_set.write(tiles), Memory.from_box(box, due, now, **tallies), due)
        )
    deck = Deck(player_id, lexicon.name)
    added = cards.add(club, deck, Kind.ANAGRAM, wanted, "Zyzzyva")
    updated = cards.catch_up(club, deck, wanted) if added < len(wanted) else 0
    return Imported(added, updated, len(wanted) - added - updated, dict(skipped))


def export_cardbox(club: Club, deck: Deck, path: Path) -> int:
    """Write the deck's alphagram cards to a new file, and return how many there are."""
    query = select(card_rows.c.question, card_rows.c.memory, card_rows.c.due)
    with club.db.read() as connection:
        held = connection.execute(query.where(deck.rows, card_rows.c.kind == Kind.ANAGRAM)).all()
    rows = []
    for question, values, due in held:
        memory = Memory(**values)
        rows.append(
            (question, *(int(getattr(memory, n)) for n in TALLIES), 0, memory.box, int(due))
        )
    try:
        path.touch(exist_ok=False)
        with closing(sqlite3.connect(path)) as file, file:
            file.executescript(SCHEMA)
            file.executemany("INSERT INTO questions VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)
    except FileExistsError:
        raise UserError(f"{path} already exists; choose a new name.") from None
    except (OSError, sqlite3.Error) as error:
        raise UserError(f"Can't write {path}: {error}.") from None
    return len(rows)


def _read(path: Path) -> list[dict[str, Any]]:
    if not path.is_file():
        raise UserError(f"There is no file {path}.")
    try:
        with closing(open_read_only(path)) as file:
            file.text_factory = lambda data: data.decode(errors="replace")
            file.execute("SELECT question, cardbox FROM main.questions LIMIT 0")
            if not file.execute(IS_A_TABLE).fetchone():  # a view could run for ever
                raise sqlite3.DatabaseError("questions is not a table")
            cursor = file.execute("SELECT * FROM questions LIMIT ?", [MAX_CARDS + 1])
            names = [column[0].lower() for column in cursor.description]
            rows = [dict(zip(names, row, strict=True)) for row in cursor]
    except sqlite3.Error as error:
        raise UserError(f"That is not a Zyzzyva cardbox (Anagrams.db): {error}.") from None
    if len(rows) > MAX_CARDS:
        raise UserError(f"That cardbox has more than {MAX_CARDS:,} cards.")
    return rows


def _number(value: Any) -> float | None:
    try:
        number = float(value)
    except (TypeError, ValueError):
        return None
    return number if math.isfinite(number) and abs(number) < LATEST else None


def _time(value: Any) -> float | None:
    """Unix seconds, which other programs leave as numbers, digits or ISO dates."""
    if (number := _number(value)) is not None or not isinstance(value, str):
        return number
    try:
        moment = datetime.fromisoformat(value.strip())
    except ValueError:
        return None
    return _number(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp())
