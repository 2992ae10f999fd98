"""A stored game of any mode: making one, reading one, and who may see it."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    Row,
    and_,
    bindparam,
    exists,
    insert,
    or_,
    select,
    true,
)

from data.errors import NotFound
from data.schema import entries, formats, games, racks
from indexer.catalogue import tile_set_of_version
from indexer.tiles import TileSet
from trainer.records.club import Club
from trainer.rules.boards import Mode, Outcome
from trainer.rules.guess import Grid
from trainer.rules.rack_round import Entry, Puzzle, Verdict

MAX_ID = 2**31 - 1


class Origin(StrEnum):
    """How a game came to be dealt."""

    DEALT = "dealt"
    PRACTICE = "practice"
    DAILY = "daily"
    PAST_DAILY = "past daily"
    CHALLENGE = "challenge"
    ROOM = "room"
    COACHED = "coached"
    ELSEWHERE = "elsewhere"


class Format(NamedTuple):
    mode: str
    version_id: int
    size: int
    seconds: int = 0


@dataclass(frozen=True)
class Viewer:
    player_id: int | None = None
    trusted: bool = False


ORGANISER = Viewer(trusted=True)


@dataclass(frozen=True)
class Game:
    id: int
    player_id: int
    format_id: int
    mode: str
    version_id: int
    size: int
    seconds: int
    origin: str
    ranked: bool
    day: date
    started_at: float
    deadline: float
    settle_at: float | None
    score: int
    found: list[str]
    entered: int
    wrong: int
    deleted: bool
    rack_id: int | None
    best_points: int | None
    matchpoints: float | None
    daily_slot: int | None
    challenge_code: str | None
    challenger_id: int | None
    content: Puzzle | Grid | None

    @property
    def finished(self) -> bool:
        return self.settle_at is None

    @property
    def puzzle(self) -> Puzzle:
        if not isinstance(self.content, Puzzle):
            raise NotFound("That game is not a rack round.")
        return self.content

    @property
    def grid(self) -> Grid:
        if not isinstance(self.content, Grid):
            raise NotFound("That game is not a game of Guess.")
        return self.content

    @property
    def outcome(self) -> Outcome:
        return Outcome(self.id, self.mode, self.day, self.score, self.best_points, self.daily_slot)


JOINED = games.join(formats).outerjoin(racks, racks.c.id == games.c.rack_id)
FINISHED = games.c.settle_at.is_(None)
KEPT = FINISHED & ~games.c.deleted
FORMAT = (formats.c.mode, formats.c.version_id, formats.c.size, formats.c.seconds)
PUZZLE = (racks.c.tiles, racks.c.answers, racks.c.common_only)
WHOLE_GAME = select(games, *FORMAT, *PUZZLE).select_from(JOINED)
_BY_ID = WHOLE_GAME.where(games.c.id == bindparam("id"))
_FORMAT_ID = select(formats.c.id).where(*(column == bindparam(column.name) for column in FORMAT))
_NEW_GAME = insert(games).returning(games.c.id)
_ENTRIES = (
    select(entries)
    .where(entries.c.game_id == bindparam("game"))
    .order_by(entries.c.seconds, entries.c.number)
)
_NUMBERED_ENTRIES = _ENTRIES.where(entries.c.number.in_(bindparam("numbers", expanding=True)))
_COPIED = [name for name in Game.__annotations__ if name not in ("found", "content")]


def format_id(connection: Connection, wanted: Format) -> int:
    values = wanted._asdict()
    known = connection.scalar(_FORMAT_ID, values)
    return int(known or connection.scalar(insert(formats).returning(formats.c.id), values) or 0)


def puzzle_from(tile_set: TileSet, row: Row[Any]) -> Puzzle:
    return Puzzle(tile_set, tile_set.rack(row.tiles), row.answers, row.common_only)


def game_from(club: Club, connection: Connection, row: Row[Any]) -> Game:
    found = row.found.split()
    content: Puzzle | Grid | None = None
    if row.mode != Mode.SELF_REPORTED:
        tile_set = tile_set_of_version(club.db, connection, row.version_id)
        if row.mode == Mode.RACK:
            content = puzzle_from(tile_set, row)
        else:
            guesses = tuple(map(tile_set.split, found))
            content = Grid(tile_set, tile_set.split(row.answer), row.hard, guesses)
    values = row._mapping
    return Game(found=found, content=content, **{name: values[name] for name in _COPIED})


def add_game(club: Club, connection: Connection, **values: Any) -> Game:
    return load(club, connection, connection.execute(_NEW_GAME, values).scalar_one())


def load(club: Club, connection: Connection, game_id: int, player_id: int | None = None) -> Game:
    """With a player, only their own game."""
    row = connection.execute(_BY_ID, {"id": game_id}).first() if 0 < game_id <= MAX_ID else None
    if row is None or player_id not in (None, row.player_id):
        raise NotFound("There is no such game.")
    return game_from(club, connection, row)


def own_game(club: Club, game_id: int, player_id: int, mode: Mode | None = None) -> Game:
    with club.db.read() as connection:
        game = load(club, connection, game_id, player_id)
    if mode not in (None, game.mode):
        raise NotFound("There is no such game.")
    return game


def first_game(club: Club, connection: Connection, *conditions: ColumnElement[bool]) -> Game | None:
    row = connection.execute(WHOLE_GAME.where(*conditions).order_by(games.c.id).limit(1)).first()
    return game_from(club, connection, row) if row else None


def running(club: Club, player_id: int) -> list[Game]:
    """The player's games that can still take entries, newest first."""
    # The sum keeps the query on the short index of unsettled games, not the player's long one.
    mine = games.c.player_id + 0 == player_id
    query = WHOLE_GAME.where(games.c.settle_at > club.now(), mine)
    with club.db.read() as connection:
        found = [game_from(club, connection, row) for row in connection.execute(query).all()]
    return sorted(found, key=lambda game: -game.id)


def entries_of(
    connection: Connection, game_id: int, numbers: list[int] | None = None
) -> list[Entry]:
    """A rack round's entries, or those with these numbers, in the order they came."""
    query = _ENTRIES if numbers is None else _NUMBERED_ENTRIES
    return [
        Entry(row.number, row.text, Verdict(row.verdict), row.points, row.seconds)
        for row in connection.execute(query, {"game": game_id, "numbers": numbers})
    ]


_theirs = games.alias("theirs")
_they_finished = (_theirs.c.player_id == bindparam("viewer")) & _theirs.c.settle_at.is_(None)
VISIBLE = or_(
    and_(
        or_(games.c.rack_id.is_(None), racks.c.public_at <= bindparam("now")),
        or_(games.c.daily_slot.is_(None), games.c.day < bindparam("today")),
    ),
    games.c.player_id == bindparam("viewer"),
    exists().where(_they_finished, _theirs.c.rack_id == games.c.rack_id),
    exists().where(
        _they_finished, _theirs.c.day == games.c.day, _theirs.c.daily_slot == games.c.daily_slot
    ),
    bindparam("trusted") == true(),
)
"""Over JOINED: whether the viewer may see a finished game's rack, answer and words."""


def sight(club: Club, viewer: Viewer) -> dict[str, Any]:
    """The parameters of a query that uses VISIBLE."""
    now, today = club.moment()
    return {"viewer": viewer.player_id or 0, "trusted": viewer.trusted, "now": now, "today": today}
