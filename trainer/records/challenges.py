"""Sending a finished round to a friend, who plays the same rack unranked."""

from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import select

from data.errors import NotFound, UserError
from data.schema import games, players, racks
from trainer.records import rounds
from trainer.records.club import Club, clean_code
from trainer.records.finishing import CHANGE_GAME, settle_overdue
from trainer.records.games import KEPT, Game, Origin, first_game, load
from trainer.records.players import Player
from trainer.rules.boards import Mode, duel_sentence

CODE_LENGTH = 8
REPLY_DAYS, REPLIES_SHOWN = 3, 3


@dataclass(frozen=True)
class Challenge:
    game: Game
    sender: str
    needs_account: bool  # the rack is still on the ladder, so we must know who has seen it


def can_send(club: Club, game: Game) -> bool:
    todays_daily = game.daily_slot is not None and game.day >= club.today()
    return game.mode == Mode.RACK and game.finished and not game.deleted and not todays_daily


def code_for(club: Club, game_id: int, player_id: int | None) -> str:
    with club.db.write() as connection:
        game = load(club, connection, game_id, player_id)
        if not can_send(club, game):
            raise UserError("Only a finished rack round can be sent; a daily, from the next day.")
        code = game.challenge_code or club.new_code(CODE_LENGTH)
        connection.execute(CHANGE_GAME, {"game": game_id, "challenge_code": code})
    return code


def find(club: Club, code: str) -> Challenge:
    with club.db.read() as connection:
        game = first_game(club, connection, games.c.challenge_code == clean_code(code))
        if game is None:
            raise NotFound("There is no challenge with that code; its round may have been deleted.")
        sender = connection.scalar(select(players.c.name).where(players.c.id == game.player_id))
        public_at = connection.scalar(select(racks.c.public_at).where(racks.c.id == game.rack_id))
    return Challenge(game, sender or "A guest", (public_at or 0) > club.now())


def replies(club: Club, player_id: int) -> list[str]:
    """How friends did lately on the challenges that the player sent, newest first."""
    sent = games.alias("sent")
    since = club.today() - timedelta(days=REPLY_DAYS)
    query = (
        select(sent.c.score, players.c.name, games.c.score)
        .join_from(
            sent, games, (games.c.rack_id == sent.c.rack_id) & (games.c.challenger_id == sent.c.id)
        )
        .join(players, players.c.id == games.c.player_id)
        .where(sent.c.player_id == player_id, sent.c.day >= since, sent.c.challenge_code > "", KEPT)
        .order_by(games.c.id.desc())
        .limit(REPLIES_SHOWN)
    )
    with club.db.read() as connection:
        rows = connection.execute(query).all()
    return [
        f"Your challenge: {duel_sentence(own, name or 'a guest', theirs)}"
        for own, name, theirs in rows
    ]


def accept(club: Club, player: Player, code: str) -> Game:
    """Start the round. A player who has had this rack gets that game back, to compare."""
    settle_overdue(club)
    challenge = find(club, code)
    theirs = challenge.game
    if challenge.needs_account and player.is_guest:
        raise UserError("Sign in first: others are still playing these tiles for rating.")
    with club.db.write() as connection:
        same_rack = games.c.rack_id == theirs.rack_id
        if game := first_game(club, connection, same_rack, games.c.player_id == player.id):
            return game
        place = theirs.format_id, theirs.rack_id or 0, theirs.seconds
        return rounds.seat(
            club, connection, player, *place, Origin.CHALLENGE, False, challenger_id=theirs.id
        )
