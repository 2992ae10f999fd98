"""Dealing a rack round and taking its entries."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from sqlalchemy import Connection, delete, insert

from data.errors import NotFound, UserError
from data.schema import entries, racks
from indexer.lexicon import Lexicon
from trainer.records import ladder
from trainer.records.club import Club
from trainer.records.finishing import CHANGE_GAME
from trainer.records.games import Format, Game, Origin, add_game, entries_of, format_id, load
from trainer.records.players import Player
from trainer.rules.boards import Mode
from trainer.rules.dealing import Deal, deal
from trainer.rules.rack_round import (
    DEFAULT_SECONDS,
    GRACE_SECONDS,
    SECONDS,
    TERMINAL_LIMITS,
    TILES,
    WRONG,
    Entry,
    Limits,
    Puzzle,
    Verdict,
)

UNSEEN_TRIES = 5
_NEW_ENTRY = insert(entries)


def rack_format(lexicon: Lexicon, size: int, seconds: int) -> Format:
    if size not in TILES:
        raise UserError(f"A round has {TILES[0]} to {TILES[-1]} tiles.")
    if seconds not in SECONDS:
        raise UserError(f"A round lasts {SECONDS[0]} to {SECONDS[-1]} seconds.")
    return Format(Mode.RACK, lexicon.version_id, size, seconds)


def start(
    club: Club, player: Player, lexicon: Lexicon, wanted: Deal, seconds: int = DEFAULT_SECONDS
) -> Game:
    """Deal a round: ranked if it is from the plain bag and the player is no guest."""
    if player.is_guest or not wanted.is_plain:
        puzzle = deal(lexicon, wanted, club.rng)
        return start_unranked(club, player, lexicon, puzzle, seconds, Origin.PRACTICE)
    form = rack_format(lexicon, wanted.size, seconds)
    with club.db.write() as connection:
        form_id = format_id(connection, form)
        now = club.now()
        rack_id = ladder.take_open_rack(
            connection, player.id, form_id, now + seconds + GRACE_SECONDS
        )
        if rack_id:
            return seat(club, connection, player, form_id, rack_id, seconds, Origin.DEALT, True)
    for _ in range(UNSEEN_TRIES):
        puzzle = deal(lexicon, wanted, club.rng)
        with club.db.write() as connection:
            closes = club.now() + ladder.OPEN_SECONDS
            rack_id = ladder.add_rack(connection, form_id, puzzle, closes, ladder.SEATS - 1)
            if not ladder.has_seen(connection, player.id, rack_id):
                return seat(club, connection, player, form_id, rack_id, seconds, Origin.DEALT, True)
            connection.execute(delete(racks).where(racks.c.id == rack_id))
    return start_unranked(club, player, lexicon, puzzle, seconds, Origin.PRACTICE)


def start_unranked(
    club: Club, player: Player, lexicon: Lexicon, puzzle: Puzzle, seconds: int, origin: Origin
) -> Game:
    form = rack_format(lexicon, len(puzzle.rack), seconds)
    with club.db.write() as connection:
        form_id = format_id(connection, form)
        rack_id = ladder.add_rack(connection, form_id, puzzle)
        return seat(club, connection, player, form_id, rack_id, seconds, origin, False)


def seat(
    club: Club,
    connection: Connection,
    player: Player,
    form_id: int,
    rack_id: int,
    seconds: int,
    origin: Origin,
    ranked: bool,
    starts_at: float | None = None,
    day: date | None = None,
    **extra: Any,
) -> Game:
    """Put a player on a stored rack, and start their clock."""
    now, today = club.moment()
    starts_at = starts_at or now
    return add_game(
        club,
        connection,
        player_id=player.id,
        format_id=form_id,
        rack_id=rack_id,
        origin=origin,
        ranked=ranked,
        day=day or today,
        started_at=starts_at,
        deadline=starts_at + seconds,
        settle_at=starts_at + seconds + GRACE_SECONDS,
        **extra,
    )


def enter(club: Club, game: Game, typed: Sequence[tuple[str, float]]) -> tuple[Game, list[Entry]]:
    """Entries from a terminal, each with its seconds since the deal by that terminal's clock."""
    with club.db.write() as connection:
        game = load(club, connection, game.id)
        numbered = [(game.entered + n, *entry) for n, entry in enumerate(typed, 1)]
        return _record(connection, game, numbered, TERMINAL_LIMITS)


def receive(
    club: Club, game_id: int, player_id: int, sent: Sequence[tuple[int, str]]
) -> tuple[Game, list[Entry]]:
    """Numbered entries from a browser. One that is sent again gets its first verdict again."""
    arrived = club.now()
    with club.db.write() as connection:
        game = load(club, connection, game_id, player_id)
        if game.mode != Mode.RACK:
            raise NotFound("That game is not a rack round.")
        known = entries_of(connection, game_id, [number for number, _ in sent])
        seconds = max(0, arrived - game.started_at)
        if seconds <= game.seconds + GRACE_SECONDS:
            seconds = min(seconds, game.seconds)
        old = {entry.number for entry in known}
        new = [(n, text, seconds) for n, text in dict(sent).items() if n not in old]
        game, judged = _record(connection, game, new, Limits.in_browser(game.seconds))
        return game, known + judged


def _record(
    connection: Connection, game: Game, typed: Sequence[tuple[int, str, float]], limits: Limits
) -> tuple[Game, list[Entry]]:
    found = dict.fromkeys(game.found)
    score, entered, wrong = game.score, game.entered, game.wrong
    judged, kept = [], []
    for number, text, seconds in typed:
        word, verdict, points = game.puzzle.judge(text, found)
        if game.finished or seconds > game.seconds:
            judged.append(Entry(number, word, Verdict.LATE, 0, seconds))
        elif entered >= limits.entries or wrong >= limits.wrong:
            judged.append(Entry(number, word, Verdict.OVER_LIMIT, 0, seconds))
        else:
            judged.append(Entry(number, word, verdict, points, round(seconds, 3)))
            kept.append({"game_id": game.id, **vars(judged[-1])})
            score, entered, wrong = score + points, entered + 1, wrong + (verdict in WRONG)
            if verdict == Verdict.VALID:
                found[word] = None
    if kept:
        totals = {"score": score, "entered": entered, "wrong": wrong}
        connection.execute(_NEW_ENTRY, kept)
        connection.execute(CHANGE_GAME, {"game": game.id, "found": " ".join(found), **totals})
        game = replace(game, found=list(found), score=score, entered=entered, wrong=wrong)
    return game, judged
