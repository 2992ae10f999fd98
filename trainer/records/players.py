"""Players, by name. PINs and sessions are in `accounts`."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Row, insert, select, update

from data.errors import NotFound, UserError
from data.schema import players
from trainer.records.club import Club
from trainer.rules.names import clean_name, name_key, without_accents
from trainer.rules.rack_round import DEFAULT_SECONDS, DEFAULT_TILES

FORMER = "(former player)"
TAKEN = "That name is taken."


@dataclass(frozen=True)
class Player:
    id: int
    name: str  # empty for a guest
    has_pin: bool
    preferences: dict[str, Any]

    @property
    def is_guest(self) -> bool:
        return not self.name

    @property
    def usual_round(self) -> tuple[int, int]:
        """The tiles and seconds that the player last chose."""
        chosen = self.preferences
        return chosen.get("tiles", DEFAULT_TILES), chosen.get("seconds", DEFAULT_SECONDS)

    @classmethod
    def from_row(cls, row: Row[Any]) -> "Player":
        return cls(row.id, row.name or "", row.pin_hash is not None, row.preferences)


def find(connection: Connection, name: str) -> Player | None:
    row = connection.execute(select(players).where(players.c.name_key == name_key(name))).first()
    return Player.from_row(row) if row else None


def create(
    connection: Connection, name: str, pin_hash: str | None = None, guest: Player | None = None
) -> Player:
    """A guest who takes a name keeps their games."""
    name = clean_name(name)
    if find(connection, name):
        raise UserError(TAKEN)
    values = {"name": name, "name_key": name_key(name), "pin_hash": pin_hash, "guest_until": None}
    still_a_guest = players.c.id == (guest.id if guest else 0), players.c.guest_until.is_not(None)
    row = connection.execute(
        update(players).where(*still_a_guest).returning(players), values
    ).first()
    new = insert(players).values(preferences={}).returning(players)
    return Player.from_row(row or connection.execute(new, values).one())


def maybe_named(club: Club, name: str) -> Player | None:
    with club.db.read() as connection:
        return find(connection, name)


def namesake(club: Club, name: str) -> str | None:
    """A player whose name differs from this one by accents at most."""
    wanted = without_accents(name)
    return next((other for other, _ in everyone(club) if without_accents(other) == wanted), None)


def suggestion(club: Club, name: str) -> str:
    other = namesake(club, name)
    return f" Did you mean {other}?" if other else ""


def named(club: Club, name: str) -> Player:
    player = maybe_named(club, name)
    if player is None:
        raise NotFound(f"There is no player called {name[:40]}.{suggestion(club, name)}")
    return player


def named_or_new(club: Club, name: str) -> Player:
    if player := maybe_named(club, clean_name(name)):
        return player
    with club.db.write() as connection:
        return find(connection, name) or create(connection, name)


def everyone(club: Club) -> list[tuple[str, bool]]:
    """Each player's name, and whether they have a PIN."""
    query = select(players.c.name, players.c.pin_hash.is_not(None))
    with club.db.read() as connection:
        rows = connection.execute(query.where(players.c.name_key > "")).all()
    return [(row[0], bool(row[1])) for row in sorted(rows, key=lambda row: without_accents(row[0]))]


def rename(club: Club, player: Player, name: str) -> None:
    name = clean_name(name)
    with club.db.write() as connection:
        holder = find(connection, name)
        if holder and holder.id != player.id:
            raise UserError(TAKEN)
        change = update(players).values(name=name, name_key=name_key(name))
        connection.execute(change.where(players.c.id == player.id))


def remember(club: Club, player: Player, **changes: Any) -> Player:
    """Keep some of a player's settings for next time."""
    if changes.items() <= player.preferences.items():
        return player
    mine = players.c.id == player.id
    with club.db.write() as connection:
        preferences = (connection.scalar(select(players.c.preferences).where(mine)) or {}) | changes
        connection.execute(update(players).values(preferences=preferences).where(mine))
    return Player(player.id, player.name, player.has_pin, preferences)
