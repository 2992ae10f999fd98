"""Ending games, whether their players finish them or walk away."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from sqlalchemy import Connection, bindparam, select, update

from data.errors import UserError
from data.schema import games
from trainer.records import coached_reviews, ladder, standings
from trainer.records.club import Club
from trainer.records.games import Game, Origin, load
from trainer.rules.boards import Mode

CHANGE_GAME = update(games).where(games.c.id == bindparam("game"))
_OVERDUE = select(games.c.id).where(games.c.settle_at <= bindparam("now"))


def finish(club: Club, game_id: int, player_id: int) -> Game:
    """Record the game as it stands. Asking again changes nothing."""
    with club.db.write() as connection:
        game = load(club, connection, game_id, player_id)
        if game.origin == Origin.ROOM and (game.settle_at or 0) > club.now():
            raise UserError("A room's round ends for everyone together.")
        close(club, connection, [game])
        return load(club, connection, game_id)


def settle_overdue(club: Club) -> None:
    """Record the games whose time is up. Whatever shows results calls this first."""
    due = {"now": club.now()}
    with club.db.read() as connection:
        if connection.scalar(_OVERDUE, due) is None:
            return
    with club.db.write() as connection:
        overdue = sorted(connection.scalars(_OVERDUE, due))
        close(club, connection, [load(club, connection, game_id) for game_id in overdue])


def close(club: Club, connection: Connection, ending: Iterable[Game]) -> None:
    shared = set()
    for game in ending:
        if game.finished:
            continue
        changes: dict[str, Any] = {"game": game.id, "settle_at": None}
        if game.mode == Mode.RACK:
            changes["by_length"] = game.puzzle.by_length(game.found)
            for word in game.puzzle.best_first(game.found)[:1]:
                game = replace(game, best_points=game.puzzle.answers[word])
                changes |= {"best_word": word, "best_points": game.best_points}
        connection.execute(CHANGE_GAME, changes)
        if game.ranked:
            standings.count_game(connection, game)
            if game.rack_id:
                shared.add((game.rack_id, game.format_id))
        if game.origin == Origin.COACHED:
            coached_reviews.review_found(connection, game, club.now())
    for rack_id, format_id in shared:
        ladder.rescore(connection, rack_id, format_id)
