"""What a finished rack round shows: its words, and how others did on the same rack."""

import re
from collections import Counter
from dataclasses import dataclass

from sqlalchemy import select

from data.schema import games, players
from indexer.catalogue import lexicon_for_version
from trainer.records import coached_reviews
from trainer.records.club import Club
from trainer.records.games import KEPT, Game, Origin, entries_of
from trainer.records.players import FORMER
from trainer.rules.boards import duel_sentence, ranks
from trainer.rules.rack_round import WRONG, Entry, Verdict, share

DEFINED = 150  # missed words, best first, whose definitions are looked up
RIVALS_SHOWN = 20
BEST_MISSED = 5
OFFENSIVE = re.compile(r"\(offensive|an offensive word")  # as our and tournament lists mark it


@dataclass(frozen=True)
class Rival:
    rank: int
    name: str
    score: int
    found: list[str]
    is_this_game: bool
    is_challenger: bool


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
    coaching: str  # what a coached round did for the player's cards

    @property
    def best_missed(self) -> list[str]:
        """Highest scoring first and, among equals, defined ones first. None is offensive."""
        points, meanings = self.game.puzzle.answers, self.definitions
        polite = [w for w in self.missed[:DEFINED] if not OFFENSIVE.search(meanings.get(w, ""))]
        return sorted(polite, key=lambda word: (-points[word], word not in meanings))[:BEST_MISSED]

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
        if sender := next((rival for rival in self.rivals if rival.is_challenger), None):
            return duel_sentence(self.game.score, sender.name, sender.score)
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
        coaching = (
            coached_reviews.summary(connection, game) if game.origin == Origin.COACHED else ""
        )
    placed = zip(ranks([row.score for row in field]), field, strict=True)
    rivals = [
        Rival(
            rank,
            row.name or ("Guest" if row.guest_until else FORMER),
            row.score,
            puzzle.best_first(row.found.split()),
            row.id == game.id,
            row.id == game.challenger_id,
        )
        for place, (rank, row) in enumerate(placed)
        if len(field) > 1 and (place < RIVALS_SHOWN or row.id in (game.id, game.challenger_id))
    ]
    valid, missed = puzzle.best_first(game.found), puzzle.missed(game.found)
    lexicon = lexicon_for_version(club.db, game.version_id)
    definitions = lexicon.definitions(valid[:DEFINED] + missed[:DEFINED]) if lexicon else {}
    finders = Counter(word for row in field for word in row.found.split())
    return Result(game, typed, valid, missed, definitions, rivals, len(field), finders, coaching)
