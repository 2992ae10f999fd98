"""Rooms: a match of several rounds that everyone starts together.

A room's state follows from its rows and the clock, so any process can serve it at any moment.
"""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, Literal

from sqlalchemy import Connection, Row, bindparam, func, insert, select, update

from data.errors import NotFound, UserError
from data.schema import formats, games, players, racks, room_members, room_rounds, rooms
from data.statements import upsert
from indexer.catalogue import lexicon_for_version, tile_set_of_version
from indexer.lexicon import Lexicon
from indexer.tiles import TileSet
from trainer.records import ladder, rounds
from trainer.records.club import Club, clean_code
from trainer.records.finishing import settle_overdue
from trainer.records.games import (
    FORMAT,
    PUZZLE,
    Game,
    Origin,
    format_id,
    load,
    puzzle_from,
)
from trainer.records.players import FORMER, Player
from trainer.rules.boards import ranks
from trainer.rules.dealing import Deal, deal
from trainer.rules.names import without_accents
from trainer.rules.rack_round import GRACE_SECONDS, Puzzle

CODE_LENGTH = 5
ROUNDS = range(1, 31)
DEFAULT_ROUNDS = 5
MAX_MEMBERS = 500
COUNTDOWN = 4
ON_TIME = 3  # a player who gets the rack later than this plays it unranked
HOST_AWAY = 20  # after this long without a sign of the host, any member may start a round

Phase = Literal["lobby", "countdown", "playing", "review", "over"]


@dataclass
class Seat:
    player_id: int
    name: str
    rank: int = 0
    total: int = 0
    score: int = 0  # in the latest round
    found: list[str] = field(default_factory=list)


@dataclass(frozen=True, eq=False)
class Room:
    """A room as it was at one moment."""

    now: float
    id: int
    code: str
    host_id: int
    host: str
    host_seen_at: float
    format_id: int
    version_id: int
    tile_set: TileSet
    size: int
    seconds: int
    rounds: int
    number: int  # of the latest round; 0 before the first
    starts_at: float
    rack_id: int
    puzzle: Puzzle | None
    seats: list[Seat]

    def phase(self) -> Phase:
        if not self.number:
            return "lobby"
        if self.now < self.starts_at + self.seconds + GRACE_SECONDS:
            return "countdown" if self.now < self.starts_at else "playing"
        return "over" if self.number == self.rounds else "review"

    def has(self, player_id: int | None) -> bool:
        return any(seat.player_id == player_id for seat in self.seats)

    def may_start(self, player_id: int | None) -> bool:
        in_charge = player_id == self.host_id
        in_charge |= self.now - self.host_seen_at > HOST_AWAY and self.has(player_id)
        return in_charge and self.phase() in ("lobby", "review")

    def finders(self) -> Counter[str]:
        return Counter(word for seat in self.seats for word in seat.found)


def create(club: Club, host: Player, lexicon: Lexicon, size: int, seconds: int, count: int) -> str:
    """Open a room and return its code. The host plays only if they join."""
    _need_account(host)
    if count not in ROUNDS:
        raise UserError(f"A match has {ROUNDS[0]} to {ROUNDS[-1]} rounds.")
    form = rounds.rack_format(lexicon, size, seconds)
    deal(lexicon, Deal(size), club.rng)  # fails now, not in front of the room, if it can't deal
    with club.db.write() as connection:
        code = club.new_code(CODE_LENGTH)
        while connection.scalar(select(rooms.c.id).where(rooms.c.code == code)):
            code = club.new_code(CODE_LENGTH)
        values = {"code": code, "host_id": host.id, "host_seen_at": club.now(), "rounds": count}
        connection.execute(insert(rooms), values | {"format_id": format_id(connection, form)})
    return code


def look(club: Club, code: str) -> Room:
    settle_overdue(club)
    with club.db.read() as connection:
        return _load(club, connection, code)


def join(club: Club, player: Player, code: str) -> None:
    _need_account(player)
    with club.db.write() as connection:
        room = _load(club, connection, code, with_seats=False)
        in_room = select(func.count()).where(room_members.c.room_id == room.id)
        if room.phase() == "over":
            raise UserError("This match is over.")
        if (connection.scalar(in_room) or 0) >= MAX_MEMBERS:
            raise UserError(f"This room is full, with {MAX_MEMBERS} players.")
        upsert(connection, room_members, [{"room_id": room.id, "player_id": player.id}])


def note_host(club: Club, room: Room) -> None:
    with club.db.write() as connection:
        connection.execute(update(rooms).where(rooms.c.id == room.id), {"host_seen_at": club.now()})


def start_round(club: Club, player: Player, code: str, number: int) -> None:
    """Start round `number`. If it has been started already, nothing happens."""
    room = look(club, code)
    lexicon = lexicon_for_version(club.db, room.version_id)
    if lexicon is None or lexicon.tile_set.tiles != room.tile_set.tiles:
        raise UserError("This room's word list has been removed; open a new room.")
    puzzle = deal(lexicon, Deal(room.size), club.rng)
    with club.db.write() as connection:
        room = _load(club, connection, code)
        if number <= room.number:
            return
        if number != room.number + 1 or not room.may_start(player.id):
            raise UserError("The host starts each round, once the last one is over.")
        starts_at = room.now + COUNTDOWN
        form_id = format_id(connection, rounds.rack_format(lexicon, room.size, room.seconds))
        rack_id = ladder.add_rack(
            connection, form_id, puzzle, starts_at + room.seconds + GRACE_SECONDS
        )
        values = {"room_id": room.id, "number": number, "rack_id": rack_id, "starts_at": starts_at}
        connection.execute(insert(room_rounds), values)
        connection.execute(update(rooms).where(rooms.c.id == room.id), {"format_id": form_id})


def take_rack(club: Club, player: Player, code: str) -> Game:
    """A member's game in the round now running, made when they first ask for it."""
    with club.db.write() as connection:
        room = _load(club, connection, code, with_seats=False)
        wanted = {"room": room.id, "rack": room.rack_id, "player": player.id}
        member = connection.execute(_MEMBERS_GAME, wanted).first()
        if member is None:
            raise UserError("Join the room first.")
        if member.game_id:
            return load(club, connection, member.game_id)
        if not 0 <= room.now - room.starts_at < room.seconds:
            raise UserError("No round is running in this room.")
        on_time = room.now - room.starts_at <= ON_TIME
        ranked = on_time and not ladder.has_seen(connection, player.id, room.rack_id)
        place = room.format_id, room.rack_id, room.seconds
        return rounds.seat(club, connection, player, *place, Origin.ROOM, ranked, room.starts_at)


def score_sheet(club: Club, code: str) -> tuple[list[str], list[list[Any]]]:
    """Headings and rows: each player's place, their score in each round so far, and their total."""
    room = look(club, code)
    with club.db.read() as connection:
        rows = connection.execute(_SCORES.add_columns(room_rounds.c.number), {"room": room.id})
        scores = {(row.player_id, row.number): row.score for row in rows}
    numbers = range(1, room.number + 1)
    return ["rank", "player", *(f"round {n}" for n in numbers), "total"], [
        [seat.rank, seat.name, *(scores.get((seat.player_id, n)) for n in numbers), seat.total]
        for seat in room.seats
    ]


def recent_codes(club: Club, player_id: int) -> list[str]:
    """The player's latest rooms, to find the way back."""
    joined = select(room_members.c.room_id).where(room_members.c.player_id == player_id)
    query = select(rooms.c.code).where((rooms.c.host_id == player_id) | rooms.c.id.in_(joined))
    with club.db.read() as connection:
        return list(connection.scalars(query.order_by(rooms.c.id.desc()).limit(5)))


def _need_account(player: Player) -> None:
    if player.is_guest:
        raise UserError("Sign in first, so that the room knows your name.")


_ROOM = (
    select(rooms, players.c.name, *FORMAT)
    .join(players, players.c.id == rooms.c.host_id)
    .join(formats, formats.c.id == rooms.c.format_id)
    .where(rooms.c.code == bindparam("code"))
)
_LATEST_ROUND = (
    select(room_rounds, *PUZZLE)
    .join(racks)
    .where(room_rounds.c.room_id == bindparam("room"))
    .order_by(room_rounds.c.number.desc())
    .limit(1)
)
_MEMBERS = (
    select(players.c.id, players.c.name)
    .join(room_members)
    .where(room_members.c.room_id == bindparam("room"))
)
_MEMBERS_GAME = (
    select(games.c.id.label("game_id"))
    .select_from(room_members)
    .outerjoin(
        games, (games.c.rack_id == bindparam("rack")) & (games.c.player_id == bindparam("player"))
    )
    .where(room_members.c.room_id == bindparam("room"))
    .where(room_members.c.player_id == bindparam("player"))
    .order_by(games.c.id)
)
_SCORES = (
    select(games.c.player_id, games.c.rack_id, games.c.score, games.c.found)
    .join(room_rounds, room_rounds.c.rack_id == games.c.rack_id)
    .where(room_rounds.c.room_id == bindparam("room"), games.c.origin == Origin.ROOM)
)


def _load(club: Club, connection: Connection, code: str, with_seats: bool = True) -> Room:
    now = club.now()
    row = connection.execute(_ROOM, {"code": clean_code(code)}).first()
    if row is None:
        raise NotFound("There is no room with that code.")
    latest = connection.execute(_LATEST_ROUND, {"room": row.id}).first()
    tile_set = tile_set_of_version(club.db, connection, row.version_id)
    copied = ("id", "code", "host_id", "host_seen_at", "format_id", "version_id", "size", "seconds")
    return Room(
        **{name: getattr(row, name) for name in copied},
        now=now,
        host=row.name or FORMER,
        tile_set=tile_set,
        rounds=row.rounds,
        number=latest.number if latest else 0,
        starts_at=latest.starts_at if latest else 0,
        rack_id=latest.rack_id if latest else 0,
        puzzle=puzzle_from(tile_set, latest) if latest else None,
        seats=_seats(connection, row.id, latest) if with_seats else [],
    )


def _seats(connection: Connection, room_id: int, latest: Row[Any] | None) -> list[Seat]:
    scores = connection.execute(_SCORES, {"room": room_id}).all()
    members = connection.execute(_MEMBERS, {"room": room_id})
    seats = {player_id: Seat(player_id, name or FORMER) for player_id, name in members}
    for player_id, rack_id, score, found in scores:
        seat = seats[player_id]
        seat.total += score
        if latest and rack_id == latest.rack_id:
            seat.score, seat.found = score, found.split()
    ordered = sorted(seats.values(), key=lambda seat: (-seat.total, without_accents(seat.name)))
    for seat, rank in zip(ordered, ranks([seat.total for seat in ordered]), strict=True):
        seat.rank = rank
    return ordered
