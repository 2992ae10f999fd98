"""Players side by side."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, case, func, select

from data.errors import UserError
from data.schema import games, racks, standings
from trainer.records.club import Club
from trainer.records.finishing import settle_overdue
from trainer.records.games import JOINED, KEPT, VISIBLE, Viewer, sight
from trainer.records.history import Trend, trend
from trainer.records.players import Player
from trainer.rules.diagnosis import Played, Tally

MAX_PLAYERS = 6
ROUNDS_FOR_WORDS = 30
WORDS_SHOWN = 10

_other = games.alias("other")
_DUEL = (
    select(
        func.count(case((games.c.matchpoints > _other.c.matchpoints, 1))),
        func.count(case((games.c.matchpoints == _other.c.matchpoints, 1))),
        func.count(case((games.c.matchpoints < _other.c.matchpoints, 1))),
    )
    .join(_other, _other.c.rack_id == games.c.rack_id)
    .where(games.c.player_id == bindparam("one"), _other.c.player_id == bindparam("other"))
    .where(games.c.matchpoints.is_not(None), _other.c.matchpoints.is_not(None))
)
_GAMES_PLAYED = select(func.sum(standings.c.games)).where(
    standings.c.player_id == bindparam("player"),
    standings.c.board == "total",
    standings.c.period == "all",
)
_RECENT_WORDS = (
    select(racks.c.answers, games.c.found)
    .select_from(JOINED)
    .where(games.c.player_id == bindparam("player"), games.c.rack_id.is_not(None), KEPT, VISIBLE)
    .order_by(games.c.id.desc())
    .limit(ROUNDS_FOR_WORDS)
)


class Duel(NamedTuple):
    """Two players on the ranked racks that both have played."""

    player: str
    opponent: str
    wins: int
    ties: int
    losses: int

    @property
    def sentence(self) -> str:
        if not self.wins + self.ties + self.losses:
            return f"{self.player} and {self.opponent} have not met on a ranked rack yet."
        return (
            f"{self.player} won {self.wins}, {self.opponent} won {self.losses}, {self.ties} tied."
        )


class Edge(NamedTuple):
    """Words that one player finds, and that the other had on a rack and never found."""

    player: str
    opponent: str
    words: list[str]


@dataclass(frozen=True)
class Comparison:
    duels: list[Duel]
    trends: dict[str, Trend]
    edges: list[Edge]


def compare(club: Club, players: Sequence[Player], viewer: Viewer) -> Comparison:
    if not 2 <= len({player.id for player in players}) == len(players) <= MAX_PLAYERS:
        raise UserError(f"Compare 2 to {MAX_PLAYERS} different players.")
    settle_overdue(club)
    seen = sight(club, viewer)
    duels, edges = [], []
    with club.db.read() as connection:
        tallies = {
            player.id: _tally(connection, seen | {"player": player.id}) for player in players
        }
        for one, other in combinations(players, 2):
            duels.append(Duel(one.name, other.name, *_duel(connection, one.id, other.id)))
            for a, b in ((one, other), (other, one)):
                edges.append(Edge(a.name, b.name, _edge(tallies[a.id], tallies[b.id])))
    return Comparison(duels, {player.name: trend(club, player.id) for player in players}, edges)


def _duel(connection: Connection, one: int, other: int) -> Sequence[int]:
    """Wins, ties and losses, found from the side that has the fewer games to go through."""
    played = [connection.scalar(_GAMES_PLAYED, {"player": each}) or 0 for each in (one, other)]
    if played[0] > played[1]:
        return _duel(connection, other, one)[::-1]
    return connection.execute(_DUEL, {"one": one, "other": other}).one()


def _tally(connection: Connection, parameters: dict[str, object]) -> Tally:
    rows = connection.execute(_RECENT_WORDS, parameters)
    return Tally.of(Played(answers, found.split()) for answers, found in rows)


def _edge(finder: Tally, misser: Tally) -> list[str]:
    words = [word for word in finder.found if word in misser.offered and word not in misser.found]
    words.sort(key=lambda word: (-misser.offered[word] * len(word), word))
    return words[:WORDS_SHOWN]
