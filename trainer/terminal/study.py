"""`primerack study`: the quiz, and the commands that fill a player's deck."""

import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from data.errors import UserError
from indexer.catalogue import check_name, default_name
from indexer.commands.manage import report_skipped
from indexer.commands.options import encoding_option, json_option, lexicon_option, use_lexicon
from indexer.commands.output import print_json, say
from indexer.commands.searching import SPAN, condition_options, make_query
from indexer.lexicon import Lexicon
from indexer.search import Match, Query, Span, search
from indexer.tiles import MAX_RACK
from indexer.word_lists import ReadOptions, read_word_list
from indexer.wording import describe_wait, plural
from trainer.records import cardbox, cards, coaching, players, quiz
from trainer.records.cards import WHOLE_DECK, Deck, Focus, Kind
from trainer.records.club import Club
from trainer.records.players import Player
from trainer.terminal.options import has_screen, open_club, player_option
from trainer.terminal.reports import bars

UNASKED_REMOVAL = 20
FILE = click.Path(dir_okay=False, path_type=Path)


def deck_options(command: Callable[..., Any]) -> Callable[..., Any]:
    return player_option(lexicon_option(json_option(command)))


def choice_options(command: Callable[..., Any]) -> Callable[..., Any]:
    hooks = click.option("--hooks", is_flag=True, help="Hook cards, in place of alphagram cards.")
    file = click.argument("file", required=False, type=FILE)
    return file(hooks(encoding_option(condition_options(command))))


def _open(
    name: str, lexicon_name: str | None, may_be_new: bool = True
) -> tuple[Club, Player, Lexicon]:
    club, lexicon = open_club(), use_lexicon(lexicon_name)
    return club, (players.named_or_new if may_be_new else players.named)(club, name), lexicon


def _kind(hooks: bool) -> Kind:
    return Kind.HOOKS if hooks else Kind.ANAGRAM


@click.group(invoke_without_command=True)
@click.option("--length", type=SPAN, metavar="N|A-B", help="Only cards of this many tiles.")
@click.option("--hooks/--anagrams", default=None, help="Only this kind of card.")
@click.option("--new", "new_only", is_flag=True, help="Only cards never asked.")
@deck_options
@click.pass_context
def study(
    ctx: click.Context,
    length: Span | None,
    hooks: bool | None,
    new_only: bool,
    name: str,
    lexicon_name: str | None,
    as_json: bool,
) -> None:
    """Review the cards that are due; your best misses become cards by themselves.

    When stdin is not a terminal, it prints a question and reads one line of answers.
    """
    if ctx.invoked_subcommand:
        given = (k for k in ctx.params if ctx.get_parameter_source(k) != ParameterSource.DEFAULT)
        ctx.default_map = {ctx.invoked_subcommand: {key: ctx.params[key] for key in given}}
        return
    club, player, lexicon = _open(name, lexicon_name)
    if added := coaching.add_misses(club, player, lexicon):
        say(f"Added {plural(added, 'card')} from your misses.")
    focus = Focus(None if hooks is None else _kind(hooks), length, new_only)
    if not has_screen(as_json):
        _line_by_line(club, player, lexicon, focus, as_json)
    elif question := quiz.next_question(club, player.id, lexicon, focus):
        from trainer.terminal.screens.study import StudyScreen

        StudyScreen(club, player.id, question, focus).play()
    elif focus != WHOLE_DECK:
        say("No such cards are due; `primerack study add` adds more.")
    say(cards.outlook(club, Deck(player.id, lexicon.name)).summary)


def _line_by_line(
    club: Club, player: Player, lexicon: Lexicon, focus: Focus, as_json: bool
) -> None:
    while question := quiz.next_question(club, player.id, lexicon, focus):
        tiles, count = lexicon.tile_set.write(question.tiles), len(question.answers)
        if as_json:
            print_json({"question": tiles, "kind": question.kind, "words": count})
        else:
            click.echo(f"{question.prompt}: {tiles} ({plural(count, 'word')})")
        asked = time.monotonic()
        if not (line := sys.stdin.readline(10_000)):
            return
        typed = line.replace(",", " ").split()
        grade, due = quiz.answer(club, player.id, question, typed, time.monotonic() - asked)
        if as_json:
            print_json({"answers": question.answers, "grade": grade.name.lower(), "due": due})
        else:
            again = describe_wait(due - club.now())
            click.echo(f"{' '.join(question.answers)}: {grade.name.lower()}, next {again}")


def _chosen(
    lexicon: Lexicon, file: Path | None, encoding: str | None, **flags: Any
) -> tuple[Iterator[Match], list[str]]:
    """The words asked for, and the file's entries that stand for no word."""
    query = make_query(flags)
    if file is None:
        if query == Query():
            raise UserError("Give a word file, or a search such as --length 7 --probability 1-500.")
        return search(lexicon, query), []
    if file.suffix.lower() == ".db":
        raise UserError("That looks like a cardbox; `primerack study import` reads those.")
    words = read_word_list(file, lexicon.tile_set, ReadOptions(encoding, longest=MAX_RACK))
    report_skipped(words)
    known, unknown = coaching.words_meant(lexicon, words)
    return search(lexicon, replace(query, among=known)), unknown


@study.command()
@choice_options
@deck_options
def add(name: str, lexicon_name: str | None, as_json: bool, hooks: bool, **choice: Any) -> None:
    """Add cards from a file of words or alphagrams, or from a search."""
    club, player, lexicon = _open(name, lexicon_name)
    matches, unknown = _chosen(lexicon, **choice)
    if unknown:
        say(f"Skipped {len(unknown):,} not in {lexicon.name}: {', '.join(unknown[:3])}")
    added, had = coaching.add_words(club, player, lexicon, matches, _kind(hooks))
    if as_json:
        print_json({"added": added, "already_there": had})
    else:
        click.echo(f"Added {plural(added, 'card')}." + f" You had {had:,} already." * bool(had))


@study.command()
@choice_options
@deck_options
def remove(name: str, lexicon_name: str | None, as_json: bool, hooks: bool, **choice: Any) -> None:
    """Remove the cards for a file of words, or for a search."""
    club, player, lexicon = _open(name, lexicon_name, may_be_new=False)
    deck, kind = Deck(player.id, lexicon.name), _kind(hooks)
    matches, unknown = _chosen(lexicon, **choice)
    # A card outlives a word that a new edition drops.
    words = [*(match.word for match in matches), *unknown]
    doomed = cards.held_among(club, deck, kind, coaching.questions_for(lexicon, words, kind))
    if len(doomed) > UNASKED_REMOVAL and has_screen(as_json):
        click.confirm(f"Remove {len(doomed):,} cards and their history?", abort=True, err=True)
    cards.remove(club, deck, kind, doomed)
    if as_json:
        print_json({"removed": len(doomed)})
    else:
        click.echo(f"Removed {plural(len(doomed), 'card')}.")


@study.command()
@deck_options
def due(name: str, lexicon_name: str | None, as_json: bool) -> None:
    """Show what is due, and the reviews of the next two weeks."""
    club, player, lexicon = _open(name, lexicon_name, may_be_new=False)
    coaching.add_misses(club, player, lexicon)
    outlook = cards.outlook(club, Deck(player.id, lexicon.name))
    if as_json:
        print_json(vars(outlook) | {"forecast": {str(d): n for d, n in outlook.forecast.items()}})
        return
    click.echo(outlook.summary)
    if any(outlook.forecast.values()):
        click.echo("\n".join(bars({f"{d:%a %d %b}": n for d, n in outlook.forecast.items()}, 40)))


@study.command()
@click.argument("count", type=click.IntRange(0, 1000), required=False)
@player_option
def limit(count: int | None, name: str) -> None:
    """Show or set how many of your misses become cards each day."""
    club = open_club()
    player = players.named_or_new(club, name)
    if count is not None:
        player = players.remember(club, player, daily_cards=count)
    click.echo(
        f"Up to {plural(coaching.daily_limit(player), 'card')} a day will come from your misses."
    )


@study.command("import")
@click.argument("file", type=FILE)
@deck_options
def import_cardbox(file: Path, name: str, lexicon_name: str | None, as_json: bool) -> None:
    """Bring in a Zyzzyva cardbox (Anagrams.db), with its due dates."""
    club, player, lexicon = _open(name, lexicon_name)
    done = cardbox.import_cardbox(club, player.id, lexicon, file)
    for line in done.skipped_lines:
        say(line)
    if as_json:
        print_json(vars(done) | {"skipped": sum(map(len, done.skipped.values()))})
    else:
        click.echo(done.summary)


@study.command("export")
@click.argument("file", type=FILE)
@deck_options
def export_cardbox(file: Path, name: str, lexicon_name: str | None, as_json: bool) -> None:
    """Write your alphagram cards to a new Zyzzyva cardbox."""
    club = open_club()
    # Not through the lexicon, which cards outlive.
    deck = Deck(players.named(club, name).id, check_name(lexicon_name or default_name(club.db)))
    if not (outlook := cards.outlook(club, deck)).total:
        raise UserError(outlook.summary)
    count = cardbox.export_cardbox(club, deck, file)
    if as_json:
        print_json({"exported": count})
    else:
        click.echo(f"Wrote {plural(count, 'card')} to {file}.")
