"""Commands that ask a lexicon about racks and words."""

import sys
from collections.abc import Iterator
from dataclasses import replace

import click

from data.errors import UserError
from indexer.commands.options import json_option, lexicon_option, use_lexicon
from indexer.commands.output import in_columns, print_json, say, terminal_width
from indexer.stored_groups import LexiconReplaced
from indexer.text_files import printable
from indexer.wording import plural


@click.command()
@click.argument("racks", metavar="RACK...", nargs=-1, required=True)
@click.option("--exact", is_flag=True, help="Only words that use every tile.")
@lexicon_option
@json_option
def words(racks: tuple[str, ...], exact: bool, lexicon_name: str | None, as_json: bool) -> None:
    """Find the words that a rack spells, best first.

    ? is a blank. Commas keep tiles apart: C,H is two tiles where CH is one.
    With - for a rack, racks are read from stdin, one a line.
    """
    lexicon = use_lexicon(lexicon_name)
    refused = False
    for text in _each_rack(racks):
        try:
            rack = lexicon.tile_set.rack(text)
        except UserError as error:
            say(f"Error: {text.strip()[:30]}: {error}")
            refused = True
            continue
        try:
            found = lexicon.words(rack, exact)
        except LexiconReplaced:
            lexicon = use_lexicon(lexicon_name)
            found = lexicon.words(text, exact)
        tile_set = lexicon.tile_set
        if as_json:
            scored = [{"word": word, "points": points} for word, points in found]
            print_json({"rack": tile_set.write(rack), "words": scored})
            continue
        click.secho(f"{tile_set.subscripted(rack)}: {plural(len(found), 'word')}", bold=True)
        if found:
            cells = [f"{word} ({points})" for word, points in found]
            click.echo(in_columns(cells, terminal_width()))
    if refused:
        sys.exit(1)


def _each_rack(racks: tuple[str, ...]) -> Iterator[str]:
    for rack in racks:
        if rack == "-":
            yield from (line for line in sys.stdin if line.strip())
        else:
            yield rack


@click.command()
@click.argument("asked", metavar="WORD...", nargs=-1, required=True)
@lexicon_option
@json_option
def info(asked: tuple[str, ...], lexicon_name: str | None, as_json: bool) -> None:
    """Show a word's points, anagrams, hooks, probability and definition."""
    lexicon = use_lexicon(lexicon_name)
    for place, text in enumerate(asked):
        found = lexicon.info(text)
        found = replace(found, word=printable(found.word))
        if as_json:
            print_json(vars(found))
            continue
        tiles = lexicon.tile_set.split(found.word)
        shown = found.word
        if found.alphagram:
            shown = f"{lexicon.tile_set.subscripted(tiles)} ({found.points})"
        verdict = "valid" if found.valid else "not a word"
        click.secho("\n" * bool(place) + f"{shown}: {verdict} in {lexicon.name}", bold=True)
        for label, value in found.facts().items():
            click.echo(f"  {label:<13}{value}")


@click.command()
@click.argument("play", metavar="WORD...", nargs=-1, required=True)
@lexicon_option
@json_option
def judge(play: tuple[str, ...], lexicon_name: str | None, as_json: bool) -> None:
    """Give one verdict for all the words of a play. Exits with 1 if it is not valid."""
    lexicon = use_lexicon(lexicon_name)
    valid = lexicon.judge(" ".join(play).replace(",", " ").split() or [""])
    if as_json:
        print_json({"valid": valid})
    else:
        verdict = "valid" if valid else "NOT valid"
        click.secho(f"The play is {verdict} in {lexicon.name}.", fg="green" if valid else "red")
    sys.exit(0 if valid else 1)
