"""What a finished rack round shows: its words, and how others did on the same rack."""

from collections import Counter
from dataclasses import dataclass

from sqlalchemy import select

from data.schema import games, players
from indexer.catalogue import lexicon_for_version
from trainer.records.club import Club
from trainer.records.games import KEPT, Game, entries_of
from trainer.records.players import FORMER
from trainer.rules.boards import ranks
from trainer.rules.rack_round import WRONG, Entry, Verdict, share

DEFINED = 150  # missed words, best first, whose definitions are looked up
RIVALS_SHOWN = 20


@dataclass(frozen=True)
class Rival:
    rank: int
    name: str
    score: int
    found: list[str]
    is_this_game: bool


@dataclass(frozen=True)
class Result:
    game: Game
    entries: list[Entry]
    valid: list[str]
    missed: list[str]
    definitions: dict[str, str]
    rivals: list[Rival]  # the best on this rack, and this game; empty if nobody else has played it
    field: int  # how many played the rack
    finders: Counter[str]  # how many of them found each word

    @property
    def invalid(self) -> dict[str, Verdict]:
        return {entry.text: entry.verdict for entry in self.entries if entry.verdict in WRONG}

    @property
    def share(self) -> int:
        return share(self.game.score, self.game.puzzle.possible)

    @property
    def standing(self) -> str:
        """One sentence on this game's place among the others, if there are any."""
        rank = next((rival.rank for rival in self.rivals if rival.is_this_game), None)
        if rank is None:
            return ""
        points = self.game.matchpoints
        earned = "" if points is None else f", for {points:.0%} of the matchpoints"
        return f"Place {rank} of {self.field} on this rack{earned}."


def result_of(club: Club, game: Game) -> Result:
    puzzle = game.puzzle
    compared = games.c.ranked | games.c.id.in_([game.id, game.challenger_id or 0])
    compared |= games.c.challenger_id == game.id
    query = (
        select(games.c.id, players.c.name, players.c.guest_until, games.c.score, games.c.found)
        .join(players)
        .where(games.c.rack_id == game.rack_id, KEPT, compared)
        .order_by(games.c.score.desc(), games.c.id)
    )
    with club.db.read() as connection:
        typed = entries_of(connection, game.id)
        field = connection.execute(query).all()
    placed = zip(ranks([row.score for row in field]), field, strict=True)
    rivals = [
        Rival(
            rank,
            row.name or ("Guest" if row.guest_until else FORMER),
            row.score,
            puzzle.best_first(row.found.split()),
            row.id == game.id,
        )
        for place, (rank, row) in enumerate(placed)
        if len(field) > 1 and (place < RIVALS_SHOWN or row.id in (game.id, game.challenger_id))
    ]
    valid, missed = puzzle.best_first(game.found), puzzle.missed(game.found)
    lexicon = lexicon_for_version(club.db, game.version_id)
    definitions = lexicon.definitions(valid[:DEFINED] + missed[:DEFINED]) if lexicon else {}
    finders = Counter(word for row in field for word in row.found.split())
    return Result(game, typed, valid, missed, definitions, rivals, len(field), finders)
