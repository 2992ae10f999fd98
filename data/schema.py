"""Every table, as the code expects it. Only a migration creates or changes one.

Times are Unix seconds, so UTC; a `day` is a date in the club's time zone.
"""

from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Date,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)


def _numbered(name: str, *parts: Any) -> Table:
    """A table whose ids are never used twice, so a stale id can't reach another's row."""
    id_column = Column("id", Integer, primary_key=True)
    return Table(name, metadata, id_column, *parts, sqlite_autoincrement=True)


def _keyed(name: str, *parts: Any) -> Table:
    """A table stored in the order of its key."""
    return Table(name, metadata, *parts, sqlite_with_rowid=False)


def _key(name: str, kind: Any, *parts: Any) -> Column[Any]:
    return Column(name, kind, *parts, primary_key=True, autoincrement=False)


def _required(name: str, kind: Any, *parts: Any, **options: Any) -> Column[Any]:
    return Column(name, kind, *parts, nullable=False, **options)


def _owned_by(table: str) -> ForeignKey:
    return ForeignKey(f"{table}.id", ondelete="CASCADE")


# The index

versions = _numbered(
    "versions",  # one set of words on one tile set; never changed, never removed
    _required("fingerprint", Text, unique=True),
    _required("name", Text),  # of the lexicon that first had it
    _required("tile_set", JSON),
    _required("words", Integer),
    _required("groups_by_length", JSON),
)
builds = _numbered("builds")  # one run of the indexer; debris unless a lexicon points to it
lexicons = _keyed(
    "lexicons",
    _key("name", Text),
    _required("version_id", Integer, ForeignKey("versions.id")),
    _required("build_id", Integer, ForeignKey("builds.id"), unique=True),
    Column("source", Text),  # a digest of the file, to know it again
)
word_groups = _keyed(
    "word_groups",  # see indexer.hashing for key, carry and mask
    _key("build_id", Integer),
    _key("key", BigInteger),
    _key("carry", Text),
    _required("mask", BigInteger),
    _required("points", Integer),
    _required("rank", Integer),
    _required("words", Text),  # "BAKER BRAKE BREAK"
    _required("hooks", Text),  # "front:back" for each word, as tile codes
)
definitions = _keyed(
    "definitions",
    _key("build_id", Integer),
    _key("word", Text),
    _required("definition", Text),
)

# The club

settings = _keyed("settings", _key("name", Text), _required("value", Text))
throttles = _keyed(
    "throttles",
    _key("key", Text),
    _required("count", Integer),
    _required("blocked_until", Double),
    _required("forget_at", Double, index=True),
)
players = _numbered(
    "players",
    Column("name", Text),  # none for a guest or a deleted account
    Column("name_key", Text, unique=True),
    Column("pin_hash", Text),
    _required("preferences", JSON),
    Column("guest_until", Double, index=True),
)
sessions = _keyed(
    "sessions",
    _key("token_hash", Text),
    _required("player_id", Integer, _owned_by("players"), index=True),
    _required("expires_at", Double, index=True),
)

# Games

formats = _numbered(
    "formats",  # what keeps boards apart
    _required("mode", Text),
    _required("version_id", Integer),  # 0 for a game played elsewhere
    _required("size", Integer),
    _required("seconds", Integer),
    UniqueConstraint("mode", "version_id", "size", "seconds"),
)
racks = _numbered(
    "racks",
    _required("format_id", Integer, ForeignKey("formats.id")),
    _required("tiles", Text),
    _required("alphagram", Text, index=True),
    _required("answers", JSON),  # {word: points}, best first
    _required("possible", Integer),
    _required("common_only", Boolean),
    _required("seats", Integer),  # ranked plays that the ladder may still deal
    _required("public_at", Double),
    Index(None, "format_id", "public_at"),
)
dailies = _keyed(
    "dailies",
    _key("day", Date),
    _key("slot", Integer),  # 0 is the Guess word, then the racks
    _required("format_id", Integer, ForeignKey("formats.id")),
    Column("rack_id", Integer, ForeignKey("racks.id")),
    Column("answer", Text),
)
games = _numbered(
    "games",
    _required("player_id", Integer, _owned_by("players")),
    _required("format_id", Integer, ForeignKey("formats.id")),
    _required("origin", Text),
    _required("ranked", Boolean),
    _required("day", Date),
    _required("started_at", Double),
    _required("deadline", Double),
    Column("settle_at", Double, index=True),  # when it is recorded as it stands; none once it is
    _required("score", Integer, default=0),
    _required("found", Text, default=""),  # valid words, or guesses, in the order they came
    _required("entered", Integer, default=0),
    _required("wrong", Integer, default=0),
    _required("deleted", Boolean, default=False),
    Column("rack_id", Integer, ForeignKey("racks.id")),
    Column("by_length", JSON(none_as_null=True)),  # {length: [found, possible]}
    Column("best_word", Text),
    Column("best_points", Integer),
    Column("matchpoints", Double),
    Column("answer", Text),
    _required("hard", Boolean, default=False),
    Column("daily_slot", Integer),
    Column("challenge_code", Text, unique=True),
    Column("challenger_id", Integer),  # the game that this one answers
    UniqueConstraint("day", "daily_slot", "player_id"),
    Index(None, "rack_id", "player_id"),
    Index(None, "player_id", "id"),
    Index(None, "player_id", "day", "daily_slot", "deleted"),
    Index(None, "player_id", "format_id", "id", "matchpoints"),
)
entries = _keyed(
    "entries",
    _key("game_id", Integer, _owned_by("games")),
    _key("number", Integer),
    _required("text", Text),
    _required("verdict", Text),
    _required("points", Integer),
    _required("seconds", Double),  # since the deal
)
standings = _keyed(
    "standings",  # a player's place on one board, for the latest day, week or month they played
    _key("player_id", Integer, _owned_by("players")),
    _key("format_id", Integer, ForeignKey("formats.id")),
    _key("board", Text),
    _key("period", Text),
    _required("starts_on", Date),
    _required("score", Double),
    _required("games", Integer),
    Column("game_id", Integer),  # the game that set a best score
    Index(None, "format_id", "board", "period", "starts_on", "score"),
)
rooms = _numbered(
    "rooms",
    _required("code", Text, unique=True),
    _required("host_id", Integer, ForeignKey("players.id"), index=True),
    _required("host_seen_at", Double),
    _required("format_id", Integer, ForeignKey("formats.id")),
    _required("rounds", Integer),
)
room_members = _keyed(
    "room_members",
    _key("room_id", Integer, _owned_by("rooms")),
    _key("player_id", Integer, _owned_by("players")),
)
room_rounds = _keyed(
    "room_rounds",
    _key("room_id", Integer, _owned_by("rooms")),
    _key("number", Integer),
    _required("rack_id", Integer, ForeignKey("racks.id"), index=True),
    _required("starts_at", Double),
)
draws = _numbered(
    "draws",  # a duplicate game at a real board
    _required("settings", JSON),
    _required("steps", JSON),
    _required("touched_at", Double),
)

# Study

cards = _numbered(
    "cards",
    _required("player_id", Integer, _owned_by("players")),
    _required("lexicon", Text),  # by name, so cards follow a replaced list
    _required("kind", Text),
    _required("question", Text),
    _required("source", Text),
    _required("added_on", Date),
    _required("due", Double),
    _required("memory", JSON),  # see trainer.rules.scheduling.Memory
    Column("before", JSON(none_as_null=True)),  # the memory before the last review, to regrade it
    Column("reviewed_at", Double),
    _required("fresh", Boolean),  # never reviewed
    UniqueConstraint("player_id", "lexicon", "kind", "question"),
    Index(None, "player_id", "lexicon", "fresh", "due"),
    Index(None, "player_id", "lexicon", "source", "added_on"),
)
