"""The search command, and its conditions as options that other commands take too."""

import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

import click

from indexer.commands.options import Parsed, json_option, lexicon_option, use_lexicon
from indexer.commands.output import print_json_lines, print_table, say
from indexer.lexicon import Lexicon
from indexer.search import Match, Query, Span, described, search
from indexer.spreadsheets import write_csv
from indexer.wording import plural

SPAN = Parsed("range", Span.parse)
CONDITIONS: list[tuple[str, str, Any, str]] = [
    ("--pattern", "P", str, "? is any tile, * any run, [ABC] one of these, [^ABC] none."),
    ("--anagram", "RACK", str, "Uses exactly these tiles; ? is a blank."),
    ("--subanagram", "RACK", str, "Can be spelt from these tiles."),
    ("--length", "N|A-B", SPAN, "Tiles in the word."),
    ("--includes", "LETTERS", str, "Has all of these."),
    ("--excludes", "LETTERS", str, "Has none of these."),
    ("--front-hook", "LETTERS", str, "Takes one of these in front; ? for any."),
    ("--back-hook", "LETTERS", str, "Takes one of these behind; ? for any."),
    ("--anagrams", "N|A-B", SPAN, "Words with these tiles, this one included."),
    ("--vowels", "N|A-B", SPAN, "Vowels in the word."),
    ("--distinct", "N|A-B", SPAN, "Different letters in the word."),
    ("--points", "N|A-B", SPAN, "The sum of the tiles' values."),
    ("--probability", "N|A-B", SPAN, "Probability rank among alphagrams of its length."),
    ("--most-probable", "N", click.IntRange(1, 10**9), "Keep the N likeliest words found."),
    ("--in-lexicon", "NAME", str, "Also in this lexicon."),
    ("--not-in-lexicon", "NAME", str, "Not in this lexicon."),
    ("--definition", "TEXT", str, "The definition contains this."),
]
COLUMNS = [
    "word",
    "points",
    "probability_rank",
    "anagrams",
    "front_hooks",
    "back_hooks",
    "definition",
]


def condition_options(command: Callable[..., Any]) -> Callable[..., Any]:
    command = click.option("--common", is_flag=True, help="Everyday English words only.")(command)
    for flag, metavar, kind, text in reversed(CONDITIONS):
        command = click.option(flag, metavar=metavar, type=kind, help=text)(command)
    return command


def make_query(conditions: dict[str, Any]) -> Query:
    others = ("in_lexicon", "not_in_lexicon")
    opened: dict[str, Any] = {
        key: use_lexicon(conditions[key]) for key in others if conditions[key]
    }
    return Query(**conditions | opened)


@click.command("search")
@condition_options
@click.option(
    "--format",
    "layout",
    type=click.Choice(["table", "list", "csv", "json"]),
    default="table",
    show_default=True,
    help="How to print the words.",
)
@click.option("--limit", type=click.IntRange(1, 10**9), metavar="N", help="Stop after N words.")
@lexicon_option
@json_option
def search_command(
    layout: str, limit: int | None, lexicon_name: str | None, as_json: bool, **conditions: Any
) -> None:
    """List the words that meet all the conditions given."""
    lexicon = use_lexicon(lexicon_name)
    matches = islice(search(lexicon, make_query(conditions)), limit)
    if as_json or layout == "json":
        print_json_lines(described(lexicon, matches))
    elif layout == "list":
        sys.stdout.writelines(match.word + "\n" for match in matches)
    elif layout == "csv":
        write_csv(sys.stdout, COLUMNS, _rows(lexicon, matches))
    else:
        rows = list(_rows(lexicon, matches))
        print_table(["Word", "Points", "Rank", "Anagrams", "Front", "Back", "Definition"], rows)
        say(plural(len(rows), "word"))


def _rows(lexicon: Lexicon, matches: Iterable[Match]) -> Iterator[list[Any]]:
    write = lexicon.tile_set.write
    for word in described(lexicon, matches):
        word |= {side: write(word[side]) for side in ("front_hooks", "back_hooks")}
        yield [word[column] for column in COLUMNS]
