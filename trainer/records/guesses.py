"""Games of Guess, and Wordle scores reported from elsewhere."""

from collections import Counter
from dataclasses import dataclass, replace
from datetime import date
from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection, insert, select

from data import bundled
from data.errors import UserError
from data.schema import entries, formats, games
from indexer.catalogue import lexicon_for_version
from indexer.lexicon import Lexicon
from trainer.records.club import Club
from trainer.records.finishing import CHANGE_GAME, close, settle_overdue
from trainer.records.games import (
    FINISHED,
    KEPT,
    Format,
    Game,
    Origin,
    add_game,
    first_game,
    format_id,
    load,
    running,
)
from trainer.records.players import Player
from trainer.rules.boards import Mode
from trainer.rules.days import win_streaks
from trainer.rules.guess import DEFAULT_LENGTH, LENGTHS, TRIES, mark, points_for, tries_for
from trainer.rules.rack_round import MAX_ENTRY_LENGTH

if TYPE_CHECKING:
    from trainer.rules.guess_review import Step

LOST_AFTER = 86_400


class Refused(UserError):
    """An entry that costs no try."""


@dataclass(frozen=True)
class Record:
    played: int
    streak: int
    longest_streak: int
    tries: Counter[int | None]  # None counts the losses

    @property
    def won(self) -> int:
        return self.played - self.tries[None]

    @property
    def summary(self) -> str:
        return f"Won {self.won} of {self.played}. Streak {self.streak}, best {self.longest_streak}."

    @property
    def distribution(self) -> dict[str, int]:
        return {str(tries or "X"): self.tries[tries] for tries in (*range(1, TRIES + 1), None)}


def secret_words(lexicon: Lexicon, length: int) -> list[str]:
    """Common headwords where we know them, and otherwise every word of the length."""
    if length not in LENGTHS:
        raise UserError(f"Guess has words of {LENGTHS[0]} to {LENGTHS[-1]} letters.")
    if lexicon.is_english:
        common = lexicon.valid(word for word in bundled.secret_words() if len(word) == length)
        if common:
            return sorted(common)
    if not lexicon.of_length(length):
        raise UserError(f"{lexicon.name} has no words of {length} letters.")
    return lexicon.of_length(length)


def start(
    club: Club,
    player: Player,
    lexicon: Lexicon,
    length: int = DEFAULT_LENGTH,
    hard: bool = False,
    answer: str | None = None,
) -> Game:
    """Begin a game. One that the player left unfinished is lost, unless it is the daily."""
    ranked = answer is None and not player.is_guest
    if answer is None:
        answer = club.rng.choice(secret_words(lexicon, length))
    else:
        tiles = lexicon.tile_set.spell(answer)
        answer, length = "".join(tiles), len(tiles)
        if length not in LENGTHS or not lexicon.valid([answer]):
            sizes = f"{LENGTHS[0]} to {LENGTHS[-1]} letters"
            raise UserError(f"The answer must be a word of {lexicon.name} with {sizes}.")
    left = [g.id for g in running(club, player.id) if g.mode == Mode.GUESS and g.daily_slot is None]
    with club.db.write() as connection:
        close(club, connection, [load(club, connection, game_id) for game_id in left])
        form_id = format_id(connection, Format(Mode.GUESS, lexicon.version_id, length))
        origin = Origin.DEALT if ranked else Origin.PRACTICE
        return seat(club, connection, player, form_id, origin, ranked, answer=answer, hard=hard)


def seat(
    club: Club,
    connection: Connection,
    player: Player,
    form_id: int,
    origin: Origin,
    ranked: bool,
    deadline: float | None = None,
    day: date | None = None,
    **extra: Any,
) -> Game:
    now, today = club.moment()
    return add_game(
        club,
        connection,
        player_id=player.id,
        format_id=form_id,
        origin=origin,
        ranked=ranked,
        day=day or today,
        started_at=now,
        deadline=deadline or now + LOST_AFTER,
        settle_at=deadline or now + LOST_AFTER,
        **extra,
    )


def submit(club: Club, game_id: int, player_id: int, text: str, number: int | None = None) -> Game:
    """Take a try, or raise Refused. A browser numbers its tries, so it can send one again."""
    settle_overdue(club)
    with club.db.write() as connection:
        game = load(club, connection, game_id, player_id)
        grid, number = game.grid, number or game.entered + 1
        sent_before = (entries.c.game_id == game_id) & (entries.c.number == number)
        if connection.scalar(select(entries.c.number).where(sent_before)):
            return game
        if game.finished:
            raise Refused("This game is over")
        lexicon = lexicon_for_version(club.db, game.version_id)
        guess = grid.tile_set.spell(text[:MAX_ENTRY_LENGTH])

        def is_word(word: str) -> bool:
            # If the lexicon has been removed, the game can still be played out.
            return bool(lexicon.valid([word])) if lexicon else grid.tile_set.has_tiles(guess)

        if objection := grid.objection(guess, is_word):
            raise Refused(objection)
        word, grid = "".join(guess), replace(grid, guesses=(*grid.guesses, guess))
        entry = {"game_id": game_id, "number": number, "text": word, "points": 0}
        entry |= {"verdict": mark(guess, grid.answer), "seconds": club.now() - game.started_at}
        connection.execute(insert(entries), entry)
        found = " ".join([*game.found, word])
        changes = {"found": found, "entered": len(grid.guesses), "score": grid.points}
        connection.execute(CHANGE_GAME, {"game": game_id, **changes})
        if grid.is_decided:
            close(club, connection, [load(club, connection, game_id)])
        return load(club, connection, game_id)


def report(club: Club, player: Player, tries: int | None, puzzle: str = "") -> Game:
    """Log a Wordle played elsewhere. None is a loss. A puzzle that is named counts once."""
    with club.db.write() as connection:
        form_id = format_id(connection, Format(Mode.SELF_REPORTED, 0, DEFAULT_LENGTH))
        theirs = games.c.player_id == player.id, games.c.format_id == form_id, KEPT
        if puzzle and first_game(club, connection, *theirs, games.c.answer == puzzle):
            raise UserError(f"You have logged {puzzle} already.")
        result: dict[str, Any] = {"score": points_for(tries), "answer": puzzle or "Wordle"}
        game = seat(club, connection, player, form_id, Origin.ELSEWHERE, True, **result)
        close(club, connection, [game])
        return load(club, connection, game.id)


def record_of(club: Club, player_id: int) -> Record:
    """Over ranked games. A deleted game counts as a loss."""
    guess_formats = select(formats.c.id).where(formats.c.mode == Mode.GUESS)
    query = select(games.c.id, games.c.score).where(
        games.c.player_id == player_id,
        games.c.format_id.in_(guess_formats),
        games.c.ranked,
        FINISHED,
    )
    with club.db.read() as connection:
        scores = [score for _, score in sorted(map(tuple, connection.execute(query)))]
    return Record(len(scores), *win_streaks(map(bool, scores)), Counter(map(tries_for, scores)))


def share_text(game: Game) -> str:
    daily = f" daily {game.day}" if game.origin == Origin.DAILY else ""
    return game.grid.share(f"Primerack Guess{daily}")


def definition(club: Club, game: Game) -> str:
    lexicon, answer = lexicon_for_version(club.db, game.version_id), "".join(game.grid.answer)
    return lexicon.definitions([answer]).get(answer, "") if lexicon else ""


def review(club: Club, game: Game) -> "list[Step]":
    from trainer.rules import guess_review

    lexicon = lexicon_for_version(club.db, game.version_id)
    if not lexicon or not lexicon.of_length(game.size):
        return []
    grid = game.grid
    allowed = list(map(lexicon.tile_set.split, lexicon.of_length(game.size)))
    candidates = list(map(lexicon.tile_set.split, secret_words(lexicon, game.size)))
    return guess_review.review(grid, candidates, allowed)
