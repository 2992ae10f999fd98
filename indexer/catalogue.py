"""Which lexicons a database has, and opening them."""

import re
import unicodedata
from dataclasses import dataclass

from sqlalchemy import Connection, bindparam, select

from data.database import Database
from data.errors import NotFound, UserError
from data.schema import lexicons, settings, versions
from data.statements import upsert
from indexer.lexicon import Lexicon
from indexer.tiles import TileSet

BUNDLED = "english"
DEFAULT_SETTING = "lexicon"

_LISTING = (
    select(lexicons, versions.c.tile_set, versions.c.words, versions.c.groups_by_length)
    .join(versions)
    .order_by(lexicons.c.name)
)
_BUILD_OF = select(lexicons.c.build_id).where(lexicons.c.name == bindparam("name"))
DEFAULT_NAME = select(lexicons.c.name).where(
    settings.c.name == DEFAULT_SETTING, settings.c.value == lexicons.c.name
)


@dataclass(frozen=True)
class Listed:
    name: str
    distribution: str
    words: int
    version_id: int
    source: str | None


def check_name(name: str) -> str:
    name = unicodedata.normalize("NFC", name).lower()
    if not re.fullmatch(r"\w[\w .+-]{0,39}", name):
        raise UserError("A lexicon's name is 1 to 40 letters, digits, spaces, dots or dashes.")
    return name


def name_from(text: str) -> str:
    """A usable lexicon name, made from a file's name."""
    stem = re.sub(r"(\.\w{1,4})?(\.gz)?$", "", unicodedata.normalize("NFC", text))
    return re.sub(r"[^\w.+-]+", "-", stem).strip("-.+").lower()[:32] or "words"


def list_lexicons(db: Database) -> list[Listed]:
    with db.read() as connection:
        return [
            Listed(row.name, row.tile_set["name"], row.words, row.version_id, row.source)
            for row in connection.execute(_LISTING)
        ]


def default_name(db: Database) -> str:
    """The club's own lexicon: for dailies, and for whoever names no other."""
    with db.read() as connection:
        return connection.scalar(DEFAULT_NAME) or BUNDLED


def make_default(db: Database, lexicon: Lexicon) -> None:
    with db.write() as connection:
        upsert(connection, settings, [{"name": DEFAULT_SETTING, "value": lexicon.name}])


def no_such_lexicon(db: Database, name: str) -> NotFound:
    names = ", ".join(sorted({BUNDLED, *(listed.name for listed in list_lexicons(db))}))
    return NotFound(f"There is no lexicon called {name!r}. Choose from: {names}.")


def find_lexicon(db: Database, name: str) -> Lexicon | None:
    """The lexicon as it is now. One object serves each build, so its caches are shared."""
    name = unicodedata.normalize("NFC", name).lower()
    if not name.isprintable():
        return None
    with db.read() as connection:
        known: Lexicon | None = db.cache.get((Lexicon, name))
        if known and known.build_id == connection.scalar(_BUILD_OF, {"name": name}):
            return known
        db.cache.pop((Lexicon, name), None)
        row = connection.execute(_LISTING.where(lexicons.c.name == name)).first()
    if row is None:
        return None
    tile_set = TileSet(row.tile_set["name"], row.tile_set)
    sizes = {int(length): count for length, count in row.groups_by_length.items()}
    lexicon = db.cache[Lexicon, name] = Lexicon(
        db, name, row.version_id, row.build_id, tile_set, sizes
    )
    return lexicon


def open_lexicon(db: Database, name: str | None = None) -> Lexicon:
    """The named lexicon, or the default. The bundled one is built on first use."""
    name = name or default_name(db)
    lexicon = find_lexicon(db, name)
    if lexicon is None and name.lower() == BUNDLED:
        from indexer.building import build_bundled_if_missing

        build_bundled_if_missing(db)
        lexicon = find_lexicon(db, name)
    if lexicon is None:
        raise no_such_lexicon(db, name)
    return lexicon


def lexicon_for_version(db: Database, version_id: int) -> Lexicon | None:
    """A lexicon with these words or, failing that, the one that took their place."""
    holder = select(lexicons.c.name).where(lexicons.c.version_id == version_id)
    first_name = select(versions.c.name).where(versions.c.id == version_id)
    with db.read() as connection:
        name = connection.scalar(holder) or connection.scalar(first_name)
    return find_lexicon(db, name or "")


def tile_set_of_version(db: Database, connection: Connection, version_id: int) -> TileSet:
    """A version's tile set, which outlives its lexicon."""
    if (TileSet, version_id) not in db.cache:
        query = select(versions.c.tile_set).where(versions.c.id == version_id)
        spec = connection.execute(query).scalar_one()
        db.cache[TileSet, version_id] = TileSet(spec["name"], spec)
    tile_set: TileSet = db.cache[TileSet, version_id]
    return tile_set
