"""Keeping the summary rows that leaderboards read, in the same transaction as the game."""

from sqlalchemy import Connection, bindparam, delete, select

from data.schema import formats, games, standings
from data.statements import upsert
from trainer.records.games import KEPT, Game
from trainer.rules.boards import RATING, Outcome, Standing, Standings, advance, replay

_THEIRS = (
    standings.c.player_id == bindparam("player"),
    standings.c.format_id == bindparam("format"),
    standings.c.board != RATING,
)
_CURRENT = select(
    standings.c.board, standings.c.period, *(standings.c[name] for name in Standing._fields)
).where(*_THEIRS)


def count_game(connection: Connection, game: Game) -> None:
    rows = connection.execute(_CURRENT, {"player": game.player_id, "format": game.format_id})
    current = {(row[0], row[1]): Standing(*row[2:]) for row in rows}
    _store(connection, game.player_id, game.format_id, dict(advance(current, game.outcome)))


def recount(connection: Connection, player_id: int, format_id: int) -> None:
    """Work a player's standings out again from their games, after one is deleted."""
    connection.execute(
        delete(standings).where(*_THEIRS), {"player": player_id, "format": format_id}
    )
    query = (
        select(games.c.id, formats.c.mode, *(games.c[name] for name in Outcome._fields[2:]))
        .join(formats)
        .where(games.c.player_id == player_id, games.c.format_id == format_id, games.c.ranked, KEPT)
        .order_by(games.c.id)
    )
    _store(
        connection, player_id, format_id, replay([Outcome(*r) for r in connection.execute(query)])
    )


def _store(connection: Connection, player_id: int, format_id: int, changed: Standings) -> None:
    owner = {"player_id": player_id, "format_id": format_id}
    rows = [
        {**owner, "board": board, "period": period, **standing._asdict()}
        for (board, period), standing in changed.items()
    ]
    upsert(connection, standings, rows)
