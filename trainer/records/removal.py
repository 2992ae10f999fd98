"""Deleting scores and players, in ways that can't improve anyone's rating."""

from sqlalchemy import ColumnElement, Connection, delete, exists, select, update

from data.errors import NotFound, UserError
from data.schema import (
    cards,
    dailies,
    entries,
    games,
    players,
    racks,
    room_rounds,
    sessions,
    standings,
)
from trainer.records import ladder
from trainer.records.club import Club
from trainer.records.finishing import CHANGE_GAME, close, settle_overdue
from trainer.records.games import Origin, load
from trainer.records.standings import recount

GUESTS_AT_A_TIME = 20


def delete_score(club: Club, game_id: int, player_id: int | None = None) -> None:
    """The game loses its words and points. Its row stays, so it frees no second attempt."""
    settle_overdue(club)
    with club.db.write() as connection:
        game = load(club, connection, game_id, player_id)
        if game.deleted:
            raise NotFound("There is no such game.")
        if not game.finished:
            raise UserError("That game is still being played.")
        emptied = dict.fromkeys(["by_length", "best_word", "best_points", "challenge_code"])
        changes = {"game": game_id, "deleted": True, "score": 0, "found": "", **emptied}
        connection.execute(CHANGE_GAME, changes)
        connection.execute(delete(entries).where(entries.c.game_id == game_id))
        if game.ranked:
            recount(connection, game.player_id, game.format_id)
            if game.rack_id:
                ladder.rescore(connection, game.rack_id, game.format_id)


def delete_player(club: Club, player_id: int) -> None:
    """Everything goes, except results on racks shared with others, which lose their name."""
    theirs = games.c.player_id == player_id
    other = games.alias("other")
    shared = games.c.ranked | (games.c.origin == Origin.ROOM)
    shared &= exists().where(other.c.rack_id == games.c.rack_id, other.c.player_id != player_id)
    with club.db.write() as connection:
        unfinished = connection.scalars(select(games.c.id).where(theirs, games.c.settle_at > 0))
        close(club, connection, [load(club, connection, game_id) for game_id in unfinished.all()])
        _drop_games(connection, theirs & ~shared)
        connection.execute(update(games).where(theirs).values(challenge_code=None))
        for table in (sessions, standings, cards):
            connection.execute(delete(table).where(table.c.player_id == player_id))
        nameless = update(players).values(name=None, name_key=None, pin_hash=None, preferences={})
        connection.execute(nameless.where(players.c.id == player_id))


def clear_old_guests(connection: Connection, now: float) -> None:
    query = select(players.c.id).where(players.c.guest_until < now).limit(GUESTS_AT_A_TIME)
    if guests := connection.scalars(query).all():
        _drop_games(connection, games.c.player_id.in_(guests))
        connection.execute(delete(players).where(players.c.id.in_(guests)))
    connection.execute(delete(sessions).where(sessions.c.expires_at < now))


def _drop_games(connection: Connection, which: ColumnElement[bool]) -> None:
    """Delete games, and the racks that only they used."""
    rack_ids = connection.scalars(delete(games).where(which).returning(games.c.rack_id)).all()
    unused = [~exists().where(t.c.rack_id == racks.c.id) for t in (games, dailies, room_rounds)]
    for start in range(0, len(rack_ids), 1000):
        some = racks.c.id.in_([rack_id for rack_id in rack_ids[start : start + 1000] if rack_id])
        connection.execute(delete(racks).where(some, *unused))
