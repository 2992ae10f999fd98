"""A player's games, and what they add up to."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, NamedTuple

from sqlalchemy import Select, exists, func, select

from data.errors import NotFound
from data.schema import formats, games, players, racks, standings, versions
from trainer.records.club import Club
from trainer.records.finishing import settle_overdue
from trainer.records.games import JOINED, KEPT, MAX_ID, VISIBLE, Game, Viewer, load, sight
from trainer.records.leaderboards import HIDDEN, Setting, describe_formats
from trainer.rules.boards import RATING, Mode
from trainer.rules.days import day_streaks
from trainer.rules.guess import TRIES, tries_for
from trainer.rules.rack_round import share

RECENT_ROUNDS = 500  # for charts of progress and of word lengths
ROLLING = 10


@dataclass(frozen=True)
class Filter:
    mode: str | None = None
    format_id: int | None = None
    ranked_only: bool = False
    since: date | None = None

    def apply(self, query: Select[*tuple[Any, ...]]) -> Select[*tuple[Any, ...]]:
        if self.mode:
            query = query.where(formats.c.mode == self.mode)
        if self.format_id:
            query = query.where(games.c.format_id == self.format_id)
        if self.since:
            query = query.where(games.c.day >= self.since)
        return query.where(games.c.ranked) if self.ranked_only else query


EVERYTHING = Filter()


class Listed(NamedTuple):
    """One game, as histories and exports give it."""

    id: int
    player: str | None
    mode: str
    rack: str | None  # or the answer of a Guess
    score: int
    possible: int | None
    played_at: str
    origin: str
    ranked: bool
    lexicon: str | None
    tiles: int
    seconds: int | None
    matchpoints: float | None
    words: list[str]

    @property
    def result(self) -> str:
        if self.mode == Mode.RACK:
            return f"{self.score} of {self.possible}" if self.possible else str(self.score)
        return f"{tries_for(self.score) or 'X'}/{TRIES}"

    @property
    def when(self) -> str:
        return self.played_at[:16].replace("T", " ")

    @property
    def kind(self) -> str:
        if self.mode == Mode.SELF_REPORTED:
            return "Wordle, self-reported"
        how = "ranked" if self.origin == "dealt" else self.origin
        return f"{self.mode.capitalize()}, {how}"


_LISTING = (
    select(
        games.c.id,
        players.c.name,
        formats.c.mode,
        func.coalesce(racks.c.tiles, games.c.answer),
        games.c.score,
        racks.c.possible,
        games.c.started_at,
        games.c.origin,
        games.c.ranked,
        versions.c.name,
        formats.c.size,
        formats.c.seconds,
        games.c.matchpoints,
        games.c.found,
        VISIBLE,
    )
    .select_from(JOINED)
    .join(players, players.c.id == games.c.player_id)
    .outerjoin(versions, versions.c.id == formats.c.version_id)
    .where(KEPT, players.c.guest_until.is_(None))
    .order_by(games.c.id.desc())
)


def list_games(
    club: Club,
    player_id: int | None,
    viewer: Viewer,
    only: Filter = EVERYTHING,
    limit: int | None = None,
    offset: int = 0,
) -> Iterator[Listed]:
    """Newest first; everyone's if no player is given."""
    settle_overdue(club)
    zone, seen = club.zone(), sight(club, viewer)
    query = only.apply(_LISTING).limit(limit).offset(offset)
    if player_id:
        query = query.where(games.c.player_id == player_id)
    with club.db.read() as connection:
        streamed = {} if limit else {"yield_per": 5000}
        for row in connection.execute(query, seen, execution_options=streamed):
            values = list(row)
            if not values.pop():
                values[3], values[5], values[13] = HIDDEN, None, ""
            values[6] = datetime.fromtimestamp(int(values[6]), zone).isoformat()
            values[11], values[13] = values[11] or None, values[13].split()
            yield Listed(*values)


def open_game(club: Club, game_id: int, viewer: Viewer) -> Game:
    """A finished game, word by word, if the viewer may see it."""
    settle_overdue(club)
    query = select(VISIBLE).select_from(JOINED).where(games.c.id == min(game_id, MAX_ID), KEPT)
    seen = sight(club, viewer)
    with club.db.read() as connection:
        visible = connection.execute(query, seen).first()
        if visible is None:
            raise NotFound("There is no such game.")
        if not visible[0]:
            raise NotFound("This game stays hidden until you have played it, or it has closed.")
        return load(club, connection, game_id)


class Point(NamedTuple):
    number: int
    score: int
    share: int
    average: float  # of the last few scores


@dataclass(frozen=True)
class Trend:
    points: list[Point]
    by_length: dict[int, int]  # the percentage of words found


def trend(club: Club, player_id: int, only: Filter = EVERYTHING) -> Trend:
    """Over the player's recent rack rounds."""
    query = only.apply(
        select(games.c.score, racks.c.possible, games.c.by_length).select_from(JOINED)
    )
    query = query.where(games.c.player_id == player_id, games.c.rack_id.is_not(None), KEPT)
    query = query.order_by(games.c.id.desc()).limit(RECENT_ROUNDS)
    with club.db.read() as connection:
        rows = connection.execute(query).all()[::-1]
    scores = [row[0] for row in rows]
    points, lengths = [], dict[int, list[int]]()
    for number, (score, possible, by_length) in enumerate(rows, 1):
        window = scores[max(0, number - ROLLING) : number]
        points.append(
            Point(number, score, share(score, possible), round(sum(window) / len(window), 1))
        )
        for length, (found, there) in by_length.items():
            sums = lengths.setdefault(int(length), [0, 0])
            sums[0] += found
            sums[1] += there
    return Trend(points, {length: share(*lengths[length]) for length in sorted(lengths)})


@dataclass(frozen=True)
class Activity:
    today: date
    games_by_day: dict[date, int]
    streak: int
    longest_streak: int


def activity(club: Club, player_id: int) -> Activity:
    settle_overdue(club)
    today = club.today()
    query = select(games.c.day, func.count()).where(
        games.c.player_id == player_id, ~games.c.deleted
    )
    with club.db.read() as connection:
        by_day = {row[0]: row[1] for row in connection.execute(query.group_by(games.c.day))}
    return Activity(today, by_day, *day_streaks(by_day, today))


def settings_played(club: Club, player_id: int) -> list[Setting]:
    played = exists().where(games.c.player_id == player_id, games.c.format_id == formats.c.id)
    with club.db.read() as connection:
        return describe_formats(connection, played)


class Bests(NamedTuple):
    setting: str
    rounds: int
    best_round: int
    best_word: int
    rating: float | None


def personal_bests(club: Club, player_id: int) -> list[Bests]:
    """For each setting of ranked rack rounds, the most played first."""
    query = select(standings).where(standings.c.player_id == player_id, standings.c.period == "all")
    with club.db.read() as connection:
        rows = {(row.format_id, row.board): row for row in connection.execute(query)}
        played = formats.c.id.in_([format_id for format_id, board in rows if board == "best"])
        settings = describe_formats(connection, played)
    scores = {key: row.score for key, row in rows.items()}
    bests = [
        Bests(
            setting.label,
            rows[setting.id, "best"].games,
            int(scores[setting.id, "best"]),
            int(scores.get((setting.id, "word"), 0)),
            scores.get((setting.id, RATING)),
        )
        for setting in settings
    ]
    return sorted(bests, key=lambda best: -best.rounds)
