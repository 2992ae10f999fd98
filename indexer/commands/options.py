"""Options and set-up that commands share."""

from collections.abc import Callable
from typing import Any

import click

from data.database import Database
from data.errors import UserError
from indexer.catalogue import BUNDLED, default_name, find_lexicon, open_lexicon
from indexer.commands.output import progress_bar
from indexer.lexicon import Lexicon
from indexer.tile_files import tile_set_names

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON value a line.")
lexicon_option = click.option(
    "--lexicon",
    "lexicon_name",
    envvar="PRIMERACK_LEXICON",
    metavar="NAME",
    help="The word list to use.  [default: see `primerack lexicons`]",
)
encoding_option = click.option(
    "--encoding", metavar="NAME", help="The file's encoding, if it is not Unicode: windows-1252."
)


def distribution_option(default: str | None) -> Callable[[Any], Any]:
    return click.option(
        "-l",
        "--distribution",
        default=default,
        show_default=bool(default),
        metavar="NAME",
        shell_complete=lambda _, __, typed: [n for n in tile_set_names() if n.startswith(typed)],
        help="A tile set's name, or your own tile set file.",
    )


class Parsed(click.ParamType[Any]):
    """An option's value, read by one of our parsers."""

    def __init__(self, name: str, parse: Callable[[str], Any]) -> None:
        self.name = name
        self.parse = parse

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return self.parse(value) if isinstance(value, str) else value
        except UserError as error:
            self.fail(str(error), param, ctx)


def database() -> Database:
    """The database that --db names, opened when first asked for."""
    root = click.get_current_context().find_root()
    if root.obj is None:
        root.obj = root.with_resource(Database(root.params.get("db")))
    db: Database = root.obj
    return db


def use_lexicon(name: str | None = None) -> Lexicon:
    """Open a lexicon, with a progress bar if the bundled one has to be built first."""
    db = database()
    name = name or default_name(db)
    if lexicon := find_lexicon(db, name):
        return lexicon
    if name.lower() == BUNDLED:
        with progress_bar("Indexing the bundled English words (first time only)") as progress:
            from indexer.building import build_bundled_if_missing

            build_bundled_if_missing(db, progress)
    return open_lexicon(db, name)
