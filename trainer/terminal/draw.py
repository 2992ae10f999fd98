"""`primerack draw`: the bag of a duplicate game. Its flags are those of the tool scrabbler."""

import hashlib
import logging
import re
from pathlib import Path
from typing import Any

import click

from data.errors import UserError
from indexer.catalogue import BUNDLED, default_name, find_lexicon, list_lexicons, name_from
from indexer.commands.manage import report_skipped
from indexer.commands.options import (
    Parsed,
    database,
    distribution_option,
    encoding_option,
    json_option,
    use_lexicon,
)
from indexer.commands.output import print_json, print_table, progress_bar, say
from indexer.lexicon import Lexicon
from indexer.tile_files import load_tile_set
from indexer.tiles import MAX_RACK, TileSet
from indexer.word_lists import ReadOptions, read_word_list
from trainer.records import draws
from trainer.records.draws import log
from trainer.rules.bag import Requirement
from trainer.rules.duplicate import SHEET_HEADINGS, Duplicate, narrow_points, parse_duration
from trainer.terminal.options import has_screen, open_club, requirement_options


class GoStyleFlags(click.Command):
    """Takes -w=8 as well as -w 8."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(ctx, [re.sub(r"^(-[a-z]+)=", r"\1", arg) for arg in args])


@click.command(cls=GoStyleFlags)
@distribution_option(default=None)
@click.option(
    "-d",
    "--dictionary",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A word list, plain or gzip, for the bingo insight; indexed once.",
)
@encoding_option
@click.option("--lexicon", "lexicon_name", metavar="NAME", help="Or a lexicon already indexed.")
@click.option(
    "-w",
    "--word-length",
    type=click.IntRange(1, MAX_RACK),
    default=7,
    show_default=True,
    help="Tiles in a draw.",
)
@requirement_options
@click.option("--official", is_flag=True, help="The competition rules, with the end of the game.")
@click.option("-p", "--show-points", is_flag=True, help="Show each tile's points.")
@click.option(
    "-t",
    "--timer",
    type=Parsed("duration", parse_duration),
    is_flag=False,
    flag_value="5m",
    help="Time for each move, such as 3m20s; 5m when bare.",
)
@click.option("--seed", help="Draw the same tiles as another game with this seed.")
@click.option("--resume", is_flag=True, help="Go on with the last game, with its settings.")
@click.option("--count", type=click.IntRange(1, 10**6), help="Print this many draws; no screen.")
@click.option(
    "-v",
    "--debug",
    type=click.Path(dir_okay=False, path_type=Path),
    is_flag=False,
    flag_value="debug.log",
    help="Log each step to a file; debug.log when bare.",
)
@json_option
def draw(resume: bool, count: int | None, debug: Path | None, as_json: bool, **flags: Any) -> None:
    """Draw the tiles for a duplicate game on a real board."""
    requirement = Requirement(flags["vowels"], flags["consonants"], flags["dup_vowels"])
    requirement.check(flags["word_length"])
    if count is None and not has_screen(as_json):
        raise UserError("A game needs a terminal; --count N prints draws without one.")
    if debug:
        _log_to(debug)
    club = open_club()
    if resume and count is None:
        game = draws.resume(club)
        lexicon = find_lexicon(club.db, game.display["lexicon"] or "")
        lexicon = lexicon or _lexicon_for(game.rules.tile_set)
    else:
        lexicon = use_lexicon(flags["lexicon_name"]) if flags["lexicon_name"] else None
        tile_set = _tile_set(flags["distribution"], lexicon, may_ask=count is None)
        seed = flags["seed"] or club.new_code(6)
        rules = Duplicate(tile_set, seed, flags["word_length"], requirement, flags["official"])
        if flags["dictionary"]:
            lexicon = _index_once(flags["dictionary"], tile_set, flags["encoding"])
        lexicon = lexicon or _lexicon_for(tile_set)
        if count:
            _print_draws(rules, lexicon, count, flags["show_points"], as_json)
            return
        display = {"points": flags["show_points"], "timer": flags["timer"]}
        display["lexicon"] = lexicon and lexicon.name
        game = draws.SavedDraw(club, rules, display, [rules.start()])

    from trainer.terminal.screens.draw import DrawScreen

    DrawScreen(game, lexicon).play()
    print_table(SHEET_HEADINGS, game.table.moves())
    if game.id and game.table.phase != "over":
        say(f"Saved at move {game.table.move}. Go on with: primerack draw --resume")


def _log_to(path: Path) -> None:
    try:
        handler = logging.FileHandler(path, encoding="utf-8")
    except OSError as error:
        raise UserError(f"Can't write the log {path}: {error.strerror}.") from None
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    log.addHandler(handler)
    log.setLevel(logging.DEBUG)


def _tile_set(name: str | None, lexicon: Lexicon | None, may_ask: bool) -> TileSet:
    if lexicon:
        if name and load_tile_set(name).tiles != lexicon.tile_set.tiles:
            raise UserError(f"The lexicon {lexicon.name} is for {lexicon.tile_set.name} tiles.")
        return lexicon.tile_set
    if not name and may_ask:
        from trainer.terminal.screens.tile_set_menu import TileSetMenu

        menu = TileSetMenu()
        menu.play()
        if not menu.chosen:
            raise click.exceptions.Exit
        name = menu.chosen
    return load_tile_set(name or "english")


def _lexicon_for(tile_set: TileSet) -> Lexicon | None:
    """Of those on this tile set: the default, the one named after it, or else the largest."""
    default = default_name(database())
    listed = [each for each in list_lexicons(database()) if each.distribution == tile_set.name]
    listed.sort(key=lambda each: (each.name != default, each.name != tile_set.name, -each.words))
    names = [each.name for each in listed] or [BUNDLED] * (tile_set.name == "english")
    fitting = (x for x in map(use_lexicon, names) if x.tile_set.letters == tile_set.letters)
    return next(fitting, None)


def _index_once(path: Path, tile_set: TileSet, encoding: str | None) -> Lexicon:
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256")
    digest.update(repr((tile_set.spec, encoding)).encode())
    source = digest.hexdigest()
    # The digest in the name keeps it from ever taking the place of one of the user's lexicons.
    name = f"{name_from(path.name)}-{source[:6]}"
    known = [each.name for each in list_lexicons(database()) if each.source == source]
    if not known:
        from indexer.building import build_lexicon

        words = read_word_list(path, tile_set, ReadOptions(encoding, longest=MAX_RACK))
        with progress_bar(f"Indexing {name} (first time only)") as progress:
            build_lexicon(database(), name, words, source=source, progress=progress)
        report_skipped(words)
    return use_lexicon(known[0] if known else name)


def _print_draws(
    rules: Duplicate, lexicon: Lexicon | None, count: int, points: bool, as_json: bool
) -> None:
    if lexicon is None:
        say(f"No bingos are listed: there is no lexicon for {rules.tile_set.name}; add -d FILE.")
    for number in range(count):
        table = rules.start(number)
        log.debug("seed %s: %s", rules.seed, table)
        bingos = [word for word, _ in lexicon.words(table.rack, exact=True)] if lexicon else []
        if as_json:
            print_json({"tiles": table.rack, "bingos": bingos})
        else:
            shown = (
                tile + narrow_points(rules.tile_set.points[tile]) * points for tile in table.rack
            )
            click.echo(f"{' '.join(shown)}   {' '.join(bingos)}".rstrip())
