"""The daily challenge: three racks and one Guess word, the same for everyone.

A puzzle is drawn at random when someone first asks for it, so no date or source code gives it away.
"""

from dataclasses import dataclass
from datetime import date
from typing import Any

from sqlalchemy import Connection, Row, insert, select

from data.errors import UserError
from data.schema import dailies, games
from indexer.catalogue import open_lexicon
from trainer.records import guesses, ladder, rounds
from trainer.records.club import Club
from trainer.records.finishing import settle_overdue
from trainer.records.games import WHOLE_GAME, Format, Game, Origin, first_game, format_id, game_from
from trainer.records.players import Player
from trainer.rules.boards import Mode
from trainer.rules.days import day_streaks, end_of
from trainer.rules.dealing import Deal, deal
from trainer.rules.guess import DEFAULT_LENGTH
from trainer.rules.rack_round import DEFAULT_SECONDS, DEFAULT_TILES, GRACE_SECONDS

GUESS_SLOT = 0
RACK_SLOTS = (1, 2, 3)
DAYS_BACK = 365
GUESS_OVERTIME = 600  # a game begun just before midnight gets this long


@dataclass(frozen=True)
class Progress:
    day: date
    games: dict[int, Game]  # by slot
    streak: int
    longest_streak: int

    @property
    def racks_left(self) -> int:
        return len(RACK_SLOTS) - len(self.racks)

    @property
    def racks(self) -> list[Game]:
        return [self.games[slot] for slot in RACK_SLOTS if slot in self.games]

    @property
    def share_text(self) -> str:
        """Scores alone, which give no rack away."""
        scores = [game.score for game in self.racks]
        return f"Primerack daily {self.day}\n{' + '.join(map(str, scores))} = {sum(scores)} points"

    @property
    def summary(self) -> str:
        racks = [game.score for game in self.racks]
        word = self.games.get(GUESS_SLOT)
        return (
            f"Racks: {len(racks)} of {len(RACK_SLOTS)}, {sum(racks)} points. "
            f"Guess: {'played' if word and word.finished else 'to play'}. "
            f"Streak: {self.streak}, best {self.longest_streak}."
        )


def progress(club: Club, player_id: int) -> Progress:
    settle_overdue(club)
    today = club.today()
    mine = games.c.player_id == player_id, games.c.daily_slot.is_not(None)
    with club.db.read() as connection:
        rows = connection.execute(WHOLE_GAME.where(*mine, games.c.day == today)).all()
        played = {row.daily_slot: game_from(club, connection, row) for row in rows}
        days = connection.scalars(select(games.c.day).where(*mine).distinct()).all()
    return Progress(today, played, *day_streaks(days, today))


def format_ids(club: Club, day: date) -> set[int]:
    """The formats of the day's puzzles so far, which say what boards they count on."""
    with club.db.read() as connection:
        return set(connection.scalars(select(dailies.c.format_id).where(dailies.c.day == day)))


def start_rack(club: Club, player: Player, day: date | None = None) -> Game:
    """The player's next rack of the day, or the one they are in the middle of."""
    day, is_today = _checked_day(club, player, day)
    puzzles = [_puzzle(club, day, slot) for slot in RACK_SLOTS]
    with club.db.write() as connection:
        mine = games.c.player_id == player.id
        on_these = games.c.rack_id.in_([puzzle.rack_id for puzzle in puzzles])
        if game := first_game(club, connection, mine, on_these, games.c.settle_at > club.now()):
            return game
        played = connection.scalars(select(games.c.rack_id).where(mine, on_these)).all()
        puzzle = min(puzzles, key=lambda puzzle: played.count(puzzle.rack_id))
        if is_today and puzzle.rack_id in played:
            raise UserError("You have played today's three racks. New ones come at midnight.")
        place = puzzle.format_id, puzzle.rack_id, DEFAULT_SECONDS
        if not is_today:
            return rounds.seat(club, connection, player, *place, Origin.PAST_DAILY, False)
        ranked = not ladder.has_seen(connection, player.id, puzzle.rack_id)
        return rounds.seat(
            club, connection, player, *place, Origin.DAILY, ranked, day=day, daily_slot=puzzle.slot
        )


def start_guess(club: Club, player: Player, hard: bool = False, day: date | None = None) -> Game:
    """The day's word, or the player's unfinished game of it."""
    day, is_today = _checked_day(club, player, day)
    puzzle = _puzzle(club, day, GUESS_SLOT)
    word = {"answer": puzzle.answer, "hard": hard}
    with club.db.write() as connection:
        attempt = games.c.player_id == player.id, games.c.day == day
        game = first_game(club, connection, *attempt, games.c.daily_slot == GUESS_SLOT)
        if game and not game.finished:
            return game
        seating = club, connection, player, puzzle.format_id
        if not is_today:
            return guesses.seat(*seating, Origin.PAST_DAILY, False, **word)
        if game:
            raise UserError("You have played today's word. A new one comes at midnight.")
        deadline = max(end_of(day, club.zone()), club.now() + GUESS_OVERTIME)
        return guesses.seat(
            *seating, Origin.DAILY, True, deadline, day, daily_slot=GUESS_SLOT, **word
        )


def _checked_day(club: Club, player: Player, day: date | None) -> tuple[date, bool]:
    settle_overdue(club)
    today = club.today()
    day = day or today
    if not 0 <= (today - day).days <= DAYS_BACK:
        raise UserError(f"Choose today, or one of the {DAYS_BACK} days before it.")
    if day == today and player.is_guest:
        raise UserError("Sign in to play the daily: everyone gets one attempt.")
    return day, day == today


def _stored(connection: Connection, day: date, slot: int) -> Row[Any] | None:
    query = select(dailies).where(dailies.c.day == day, dailies.c.slot == slot)
    return connection.execute(query).first()


def _puzzle(club: Club, day: date, slot: int) -> Row[Any]:
    with club.db.read() as connection:
        if row := _stored(connection, day, slot):
            return row
    lexicon = open_lexicon(club.db)
    answer = puzzle = None
    if slot == GUESS_SLOT:
        form = Format(Mode.GUESS, lexicon.version_id, DEFAULT_LENGTH)
        answer = club.rng.choice(guesses.secret_words(lexicon, DEFAULT_LENGTH))
    else:
        form = rounds.rack_format(lexicon, DEFAULT_TILES, DEFAULT_SECONDS)
        puzzle = deal(lexicon, Deal(), club.rng)
    with club.db.write() as connection:
        if row := _stored(connection, day, slot):  # someone else was first
            return row
        form_id = format_id(connection, form)
        public_at = end_of(day, club.zone()) + DEFAULT_SECONDS + GRACE_SECONDS
        rack_id = ladder.add_rack(connection, form_id, puzzle, public_at) if puzzle else None
        values = {"day": day, "slot": slot, "format_id": form_id, "rack_id": rack_id}
        return connection.execute(
            insert(dailies).returning(dailies), values | {"answer": answer}
        ).one()
