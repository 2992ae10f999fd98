"""The leaderboards, and how a ranked game moves a player on them. A new board goes in BOARDS."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from trainer.rules.days import PERIODS, period_start

RATED_RACKS = 30  # a rating is the mean over this many recent shared racks
PROVISIONAL_BELOW = 5


class Mode(StrEnum):
    RACK = "rack"
    GUESS = "guess"
    SELF_REPORTED = "self-reported"


class Outcome(NamedTuple):
    game_id: int
    mode: str
    day: date
    score: int
    best_points: int | None
    daily_slot: int | None


class Standing(NamedTuple):
    starts_on: date
    score: float
    games: int
    game_id: int | None


@dataclass(frozen=True)
class Board:
    title: str
    about: str
    mode: Mode
    value: Callable[[Outcome], int | None]  # None leaves the board as it is
    adds_up: bool = True  # or else the best value stands


def _daily_score(game: Outcome) -> int | None:
    return None if game.daily_slot is None else game.score


GUESS_POINTS = "6 points for a win at the first try, down to 1 at the sixth."
RATING = "rating"
BOARDS = {
    RATING: Board(
        "Rating",
        f"The share of other players beaten on the same racks, over the last {RATED_RACKS}.",
        Mode.RACK,
        lambda game: None,  # it moves with others' games too; see trainer.records.ladder
    ),
    "best": Board("Best round", "The best ranked round.", Mode.RACK, lambda g: g.score, False),
    "total": Board("Total points", "All ranked rounds added up.", Mode.RACK, lambda g: g.score),
    "word": Board(
        "Best word", "The best word in a ranked round.", Mode.RACK, lambda g: g.best_points, False
    ),
    "daily": Board("Daily racks", "Points on the daily racks.", Mode.RACK, _daily_score),
    "guess": Board("Guess", GUESS_POINTS, Mode.GUESS, lambda g: g.score),
    "daily-guess": Board("Daily Guess", GUESS_POINTS, Mode.GUESS, _daily_score),
    "self-reported": Board(
        "Self-reported",
        f"Wordle played elsewhere, unchecked. {GUESS_POINTS}",
        Mode.SELF_REPORTED,
        lambda g: g.score,
    ),
}

Standings = dict[tuple[str, str], Standing]  # by board and period


def advance(
    standings: Standings, game: Outcome, periods: Sequence[str] = PERIODS
) -> Iterator[tuple[tuple[str, str], Standing]]:
    """The standings that this game changes."""
    for name, board in BOARDS.items():
        value = board.value(game) if board.mode == game.mode else None
        if value is None:
            continue
        for period in periods:
            start = period_start(period, game.day)
            old = standings.get((name, period))
            if old is None or old.starts_on < start:
                yield (name, period), Standing(start, value, 1, game.game_id)
            elif old.starts_on == start:
                score = old.score + value if board.adds_up else max(old.score, value)
                holder = game.game_id if score > old.score else old.game_id
                yield (name, period), Standing(start, score, old.games + 1, holder)


def replay(games: Sequence[Outcome]) -> Standings:
    """The standings after all these games."""
    standings: Standings = {}
    last = max((game.day for game in games), default=date.min)
    for game in games:
        is_recent = (last - game.day).days < 31
        standings.update(list(advance(standings, game, PERIODS if is_recent else ["all"])))
    return standings


def ranks(scores: Sequence[object]) -> list[int]:
    """For scores in order, best first: 1, 1, 3."""
    found: list[int] = []
    for place, score in enumerate(scores):
        found.append(found[-1] if place and score == scores[place - 1] else place + 1)
    return found


def matchpoints(scores: Sequence[int | None]) -> list[float | None]:
    """The share of the others that each player beat, a tie counting half.

    None is a deleted round, which scores nothing and loses to every other.
    """
    if len(scores) < 2:
        return [None] * len(scores)
    ordered = sorted(-1 if score is None else score for score in scores)
    return [
        0.0
        if score is None
        else (bisect_left(ordered, score) + bisect_right(ordered, score) - 1)
        / 2
        / (len(scores) - 1)
        for score in scores
    ]


def duel_sentence(own: int, rival: str, theirs: int) -> str:
    if own == theirs:
        return f"You tied with {rival}, on {own}."
    return f"You {'beat' if own > theirs else 'lost to'} {rival}, {own} to {theirs}."
