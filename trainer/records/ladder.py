"""Shared racks: who is dealt which, and the matchpoints and ratings that follow."""

from sqlalchemy import Connection, bindparam, case, exists, func, insert, select, update

from data.schema import games, players, racks, standings
from data.statements import upsert
from trainer.records.games import FINISHED
from trainer.rules.boards import RATED_RACKS, RATING, matchpoints
from trainer.rules.days import ALL_TIME
from trainer.rules.rack_round import Puzzle

SEATS = 20
OPEN_SECONDS = 14 * 86_400

_same_tiles = racks.alias("same_tiles")
_SEEN = exists().where(
    _same_tiles.c.alphagram == racks.c.alphagram,
    exists()
    .where(games.c.rack_id == _same_tiles.c.id, games.c.player_id == bindparam("player"))
    .correlate(_same_tiles),
)
_OPEN_RACK = (
    select(racks.c.id)
    .where(racks.c.format_id == bindparam("format"), racks.c.public_at > bindparam("until"))
    .where(racks.c.seats > 0, ~_SEEN)
    .order_by(racks.c.public_at)
    .limit(1)
)
_HAS_SEEN = select(racks.c.id).where(racks.c.id == bindparam("rack"), _SEEN)
# The last seat closes the rack, which turns public when that round ends.
_TAKE_SEAT = (
    update(racks)
    .where(racks.c.id == bindparam("rack"))
    .values(
        seats=racks.c.seats - 1,
        public_at=case((racks.c.seats == 1, bindparam("until")), else_=racks.c.public_at),
    )
)
_RESULTS = select(
    games.c.id, games.c.player_id, games.c.score, games.c.deleted, games.c.matchpoints
).where(games.c.rack_id == bindparam("rack"), games.c.ranked, FINISHED)
_SET_MATCHPOINTS = (
    update(games).where(games.c.id == bindparam("game")).values(matchpoints=bindparam("new"))
)
_recent = (
    select(games.c.matchpoints)
    .where(games.c.player_id == players.c.id, games.c.format_id == bindparam("format"))
    .where(games.c.matchpoints.is_not(None))
    .order_by(games.c.id.desc())
    .limit(RATED_RACKS)
    .correlate(players)
    .subquery()
)
_RATINGS = select(
    players.c.id,
    select(func.avg(_recent.c.matchpoints)).scalar_subquery(),
    select(func.count(_recent.c.matchpoints)).scalar_subquery(),
).where(players.c.id.in_(bindparam("players", expanding=True)), players.c.name.is_not(None))
_NEW_RACK = insert(racks).returning(racks.c.id)


def add_rack(
    connection: Connection, format_id: int, puzzle: Puzzle, public_at: float = 0, seats: int = 0
) -> int:
    values = {
        "format_id": format_id,
        "tiles": puzzle.tile_set.write(puzzle.rack),
        "alphagram": puzzle.tile_set.alphagram(puzzle.rack),
        "answers": puzzle.answers,
        "possible": puzzle.possible,
        "common_only": puzzle.common_only,
        "seats": seats,
        "public_at": public_at,
    }
    return int(connection.execute(_NEW_RACK, values).scalar_one())


def has_seen(connection: Connection, player_id: int, rack_id: int) -> bool:
    """Whether the player has had these tiles, in any game."""
    return connection.scalar(_HAS_SEEN, {"player": player_id, "rack": rack_id}) is not None


def take_open_rack(
    connection: Connection, player_id: int, format_id: int, until: float
) -> int | None:
    """The oldest rack that others have played, that stays open until the round is over."""
    wanted = {"player": player_id, "format": format_id, "until": until}
    rack_id: int | None = connection.scalar(_OPEN_RACK, wanted)
    if rack_id:
        connection.execute(_TAKE_SEAT, {"rack": rack_id, "until": until})
    return rack_id


def rescore(connection: Connection, rack_id: int, format_id: int) -> None:
    """Bring a rack's matchpoints, and the ratings of those who played it, up to date."""
    results = connection.execute(_RESULTS, {"rack": rack_id}).all()
    points = matchpoints([None if row.deleted else row.score for row in results])
    moved = [(row, new) for row, new in zip(results, points, strict=True) if new != row.matchpoints]
    if not moved:
        return
    connection.execute(_SET_MATCHPOINTS, [{"game": row.id, "new": new} for row, new in moved])
    whose = {"format": format_id, "players": [row.player_id for row, _ in moved]}
    place = {"format_id": format_id, "board": RATING, "period": "all", "game_id": None}
    place["starts_on"] = ALL_TIME
    ratings = [
        {**place, "player_id": player_id, "score": round(100 * mean, 1), "games": count}
        for player_id, mean, count in connection.execute(_RATINGS, whose)
    ]
    upsert(connection, standings, ratings)
