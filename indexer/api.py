"""The indexer's Python API; docs/api.md has examples."""

from pathlib import Path
from typing import TYPE_CHECKING

from data.database import Database
from data.errors import UserError
from indexer.catalogue import list_lexicons, open_lexicon
from indexer.lexicon import Lexicon, WordInfo
from indexer.search import Query, Span, search
from indexer.tile_files import load_tile_set
from indexer.word_lists import ReadOptions, read_word_list

if TYPE_CHECKING:
    from indexer.building import Built

__all__ = [
    "Database",
    "Lexicon",
    "Query",
    "ReadOptions",
    "Span",
    "UserError",
    "WordInfo",
    "index_file",
    "list_lexicons",
    "load_tile_set",
    "open_lexicon",
    "search",
]


def index_file(
    db: Database,
    path: str | Path,
    name: str,
    distribution: str = "english",
    *,
    replace: bool = False,
    options: ReadOptions | None = None,
) -> "Built":
    from indexer.building import build_lexicon

    words = read_word_list(Path(path), load_tile_set(distribution), options)
    return build_lexicon(db, name, words, replace=replace)
