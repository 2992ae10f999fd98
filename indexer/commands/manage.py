"""Commands that build and list lexicons and tile sets."""

import shlex
import time
from pathlib import Path

import click

from data.errors import UserError
from indexer.catalogue import (
    BUNDLED,
    check_name,
    default_name,
    list_lexicons,
    make_default,
    name_from,
)
from indexer.commands.options import (
    database,
    distribution_option,
    encoding_option,
    json_option,
    use_lexicon,
)
from indexer.commands.output import print_json, print_table, progress_bar, say
from indexer.tile_files import load_tile_set, tile_set_names
from indexer.tiles import MAX_RACK, TileSet
from indexer.word_lists import ReadOptions, WordList, read_word_list
from indexer.wording import plural

LENGTH = click.IntRange(1, MAX_RACK)


@click.command()
@click.argument("wordlist", required=False, type=click.Path(path_type=Path))
@click.option("--name", help="What to call the lexicon.  [default: the file's name]")
@distribution_option(default="english")
@encoding_option
@click.option("--replace", is_flag=True, help="Replace a lexicon of that name; history is kept.")
@click.option("--drop-capitalised", is_flag=True, help="Skip entries such as Paris and NATO.")
@click.option("--min-length", type=LENGTH, default=2, show_default=True, help="In tiles.")
@click.option("--max-length", type=LENGTH, default=15, show_default=True, help="In tiles.")
@json_option
def index(
    wordlist: Path | None,
    name: str | None,
    distribution: str,
    encoding: str | None,
    replace: bool,
    drop_capitalised: bool,
    min_length: int,
    max_length: int,
    as_json: bool,
) -> None:
    """Build a lexicon from a word list, or from the bundled English words."""
    from indexer.building import build_lexicon, bundled_word_list

    started = time.monotonic()
    if min_length > max_length:
        raise UserError("--min-length is above --max-length.")
    options = ReadOptions(encoding, min_length, max_length, drop_capitalised)
    tile_set = load_tile_set(distribution)
    name = check_name(name or (name_from(wordlist.name) if wordlist else BUNDLED))
    if wordlist:
        words = read_word_list(wordlist, tile_set, options)
    elif tile_set.name != "english":
        raise UserError(f"Only English words are bundled; give a word list for {tile_set.name}.")
    else:
        words = bundled_word_list(options)
    source = BUNDLED if not wordlist and options == ReadOptions() else None
    db = database()
    with progress_bar(f"Indexing {name}") as progress:
        built = build_lexicon(db, name, words, replace=replace, source=source, progress=progress)
    seconds = round(time.monotonic() - started, 2)
    report_skipped(words)
    if as_json:
        print_json(vars(built) | {"skipped": words.skipped.total(), "seconds": seconds})
        return
    defined = f", {plural(built.definitions, 'definition')}" if built.definitions else ""
    counts = f"{plural(built.words, 'word')} in {plural(built.groups, 'group')}{defined}"
    click.echo(f"{name}: {counts}, in {seconds:.1f} s")
    if name != default_name(db):
        quoted = shlex.quote(name)
        say(f"Use it with --lexicon {quoted}, or always: primerack lexicons --default {quoted}")


def report_skipped(words: WordList) -> None:
    for reason, count in words.skipped.most_common():
        say(f"Skipped {plural(count, 'line')}, {reason}: {', '.join(words.examples[reason])}")


@click.command()
@click.option("--remove", metavar="NAME", help="Remove this lexicon; history is kept.")
@click.option(
    "--default", metavar="NAME", help="Use this one for dailies, and wherever none is named."
)
@json_option
def lexicons(remove: str | None, default: str | None, as_json: bool) -> None:
    """List the lexicons, choose the default, or remove one."""
    if default:
        make_default(database(), use_lexicon(default))
    if remove:
        from indexer.building import remove_lexicon

        remove_lexicon(database(), remove)
        say(f"Removed {remove}. Games played with it stay in everyone's history.")
        return
    listed, default = list_lexicons(database()), default_name(database())
    rows = [(each.name, each.distribution, each.words, each.name == default) for each in listed]
    if as_json:
        keys = "name", "distribution", "words", "default"
        print_json(*(dict(zip(keys, row, strict=True)) for row in rows))
    elif rows:
        marked = ([*facts, "default" * is_default] for *facts, is_default in rows)
        print_table(["Lexicon", "Tile set", "Words", ""], marked)
    else:
        say("No lexicons yet. `primerack index` builds the bundled English one.")


@click.command()
@click.argument("name", required=False)
@json_option
def distributions(name: str | None, as_json: bool) -> None:
    """List the tile sets, or show the tiles of one."""
    tile_sets = [load_tile_set(each) for each in ([name] if name else tile_set_names())]
    if as_json:
        print_json(*map(_describe, tile_sets))
    elif name:
        one = tile_sets[0]
        click.echo(f"{one.native_name}: {one.total} tiles, with {plural(one.blanks, 'blank')}")
        rows = ([*tile, "vowel" * (tile.letter in one.vowels)] for tile in one.tiles)
        print_table(["Tile", "Count", "Points", ""], rows)
    else:
        rows = ([s.name, s.native_name, s.total, s.blanks] for s in tile_sets)
        print_table(["Tile set", "Native name", "Tiles", "Blanks"], rows)


def _describe(tile_set: TileSet) -> dict[str, object]:
    return {
        "name": tile_set.name,
        "native_name": tile_set.native_name,
        "total": tile_set.total,
        "blanks": tile_set.blanks,
        "tiles": [
            {"letter": letter, "count": count, "points": points, "vowel": letter in tile_set.vowels}
            for letter, count, points in tile_set.tiles
        ],
    }
