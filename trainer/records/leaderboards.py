"""Reading the leaderboards, from the summary rows alone."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Row, exists, func, select

from data.schema import formats, games, lexicons, players, racks, standings, versions
from indexer.catalogue import DEFAULT_NAME
from trainer.records.club import Club
from trainer.records.finishing import settle_overdue
from trainer.records.games import FORMAT, JOINED, VISIBLE, Format, Viewer, sight
from trainer.rules.boards import BOARDS, PROVISIONAL_BELOW, RATING, Mode, ranks
from trainer.rules.days import period_start

HIDDEN = "(hidden)"
_DEFAULT_VERSION = DEFAULT_NAME.with_only_columns(lexicons.c.version_id)


@dataclass(frozen=True)
class Setting:
    """A format that has been played, with a name for people."""

    id: int
    form: Format
    label: str
    current: bool  # whether a lexicon still has these words


@dataclass(frozen=True)
class Line:
    rank: int
    player: str
    score: float
    games: int
    detail: str  # the rack of a best round, or the best word
    provisional: bool
    is_viewer: bool

    @property
    def note(self) -> str:
        return "provisional" if self.provisional else self.detail


def settings_with_scores(club: Club, board: str) -> list[Setting]:
    """Those of the default lexicon first, then of current ones; the usual setting leads each."""
    settle_overdue(club)
    played = exists().where(standings.c.format_id == formats.c.id, standings.c.board == board)
    with club.db.read() as connection:
        return describe_formats(connection, played)


def describe_formats(connection: Connection, *conditions: Any) -> list[Setting]:
    holder = select(func.min(lexicons.c.name)).where(lexicons.c.version_id == formats.c.version_id)
    query = (
        select(formats.c.id, *FORMAT, holder.scalar_subquery().label("holder"), versions.c.name)
        .outerjoin(versions, versions.c.id == formats.c.version_id)
        .where(*conditions)
    )
    found = []
    for row in connection.execute(query):
        name = row.holder or f"{row.name} (earlier list {row.version_id})"
        label = {
            Mode.RACK: f"{name}, {row.size} tiles, {row.seconds} s",
            Mode.GUESS: f"{name}, {row.size} letters",
        }.get(row.mode, "Wordle")
        found.append(Setting(row.id, Format(*row[1:5]), label, bool(row.holder)))
    usual = ((7, 20), (5, 0))
    default = connection.scalar(_DEFAULT_VERSION)
    return sorted(
        found,
        key=lambda s: (
            s.form.version_id != default,
            not s.current,
            s.form[2:] not in usual,
            s.form,
        ),
    )


def leaderboard(
    club: Club, board: str, form: Format, period: str, viewer: Viewer, limit: int = 50
) -> list[Line]:
    """The top of a board, and then the viewer's own line if it is further down.

    A rating has no period, and provisional ratings stand below the others.
    """
    settle_overdue(club)
    seen = sight(club, viewer)
    period = "all" if board == RATING else period
    format_id = select(formats.c.id).where(*(c == v for c, v in zip(FORMAT, form, strict=True)))
    on_board = (
        standings.c.format_id == format_id.scalar_subquery(),
        standings.c.board == board,
        standings.c.period == period,
        standings.c.starts_on == period_start(period, seen["today"]),
    )
    established = standings.c.games >= (PROVISIONAL_BELOW if board == RATING else 0)
    lines = select(standings, players.c.name, (~established).label("provisional")).join(players)
    lines = lines.where(*on_board).order_by(standings.c.score.desc())
    with club.db.read() as connection:
        rows = list(connection.execute(lines.where(established).limit(limit)))
        if board == RATING and len(rows) < limit:
            rows += connection.execute(lines.where(~established).limit(limit - len(rows)))
        rows.sort(key=lambda row: (row.provisional, -row.score, row.name.casefold()))
        places = ranks([(row.provisional, row.score) for row in rows])
        if viewer.player_id and all(row.player_id != viewer.player_id for row in rows):
            for own in connection.execute(lines.where(standings.c.player_id == viewer.player_id)):
                ahead = standings.c.score > own.score
                if board == RATING:
                    ahead = ahead | established if own.provisional else ahead & established
                rows.append(own)
                places.append(
                    (connection.scalar(select(func.count()).where(*on_board, ahead)) or 0) + 1
                )
        details = {} if BOARDS[board].adds_up else _details(connection, board, rows, seen)
    return [
        Line(
            rank=rank,
            player=row.name,
            score=row.score if board == RATING else int(row.score),
            games=row.games,
            detail=details.get(row.game_id, ""),
            provisional=bool(row.provisional),
            is_viewer=row.player_id == viewer.player_id,
        )
        for rank, row in zip(places, rows, strict=True)
    ]


def _details(
    connection: Connection, board: str, rows: list[Row[Any]], seen: dict[str, Any]
) -> dict[int, str]:
    shown = games.c.best_word if board == "word" else racks.c.tiles
    query = select(games.c.id, shown, VISIBLE).select_from(JOINED)
    found = connection.execute(query.where(games.c.id.in_([row.game_id for row in rows])), seen)
    return {game_id: text if visible else HIDDEN for game_id, text, visible in found}
