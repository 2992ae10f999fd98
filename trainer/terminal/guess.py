"""`primerack guess`: six tries at a secret word."""

from collections.abc import Callable
from datetime import date

import click

from data.errors import UserError
from indexer.commands.options import json_option, lexicon_option, use_lexicon
from indexer.commands.output import print_json, say, terminal_width
from indexer.text_files import printable
from trainer.records import daily, guesses, players
from trainer.records.club import Club
from trainer.records.finishing import finish
from trainer.records.games import Game
from trainer.rules.guess import DEFAULT_LENGTH, LENGTHS, TRIES
from trainer.rules.rack_round import MAX_ENTRY_LENGTH
from trainer.terminal.lines import each_line
from trainer.terminal.options import day_option, has_screen, open_club, player_option
from trainer.terminal.reports import guess_report


@click.command()
@player_option
@click.option(
    "--length",
    type=click.IntRange(LENGTHS[0], LENGTHS[-1]),
    help=f"Letters in the word.  [default: {DEFAULT_LENGTH}]",
)
@click.option("--hard", is_flag=True, help="Each guess must use all that has been revealed.")
@click.option("--answer", metavar="WORD", help="Choose the word; the game is unranked.")
@click.option("--daily", "is_daily", is_flag=True, help="Today's word, the same for everyone.")
@day_option
@lexicon_option
@json_option
def guess(
    name: str,
    length: int | None,
    hard: bool,
    answer: str | None,
    is_daily: bool,
    day: date | None,
    lexicon_name: str | None,
    as_json: bool,
) -> None:
    """Find a secret word in six tries.

    Leaving a ranked game loses it. When stdin is not a terminal, it reads a guess a line.
    """
    is_daily = is_daily or day is not None
    if is_daily and (answer is not None or length not in (None, DEFAULT_LENGTH)):
        raise UserError("The daily has its own word; leave out --answer and --length.")
    club = open_club()
    lexicon = use_lexicon(None if is_daily else lexicon_name)
    if answer and length not in (None, len(lexicon.tile_set.spell(answer))):
        raise UserError(f"--length is {length}, but --answer has another number of letters.")
    player = players.named_or_new(club, name)

    def next_game() -> Game:
        if is_daily:
            return daily.start_guess(club, player, hard, day)
        current = use_lexicon(lexicon_name)
        return guesses.start(club, player, current, length or DEFAULT_LENGTH, hard, answer)

    if has_screen(as_json):
        _on_screen(club, next_game, repeatable=not is_daily and answer is None)
    else:
        _line_by_line(club, next_game(), as_json)


def _on_screen(club: Club, next_game: Callable[[], Game], repeatable: bool) -> None:
    from trainer.terminal.screens.guess import GuessScreen

    screen = GuessScreen(club, next_game, repeatable)
    try:
        screen.play()
    finally:
        game = finish(club, screen.game.id, screen.game.player_id)
    click.echo(guesses.share_text(game))
    if not game.grid.won:
        say(f"The word was {''.join(game.grid.answer)}.")


def _line_by_line(club: Club, game: Game, as_json: bool) -> None:
    if not as_json:
        say(f"{TRIES} tries at {game.size} letters. G is in place, Y is elsewhere, - is not in it.")

    def show(word: str, **outcome: str) -> None:
        if as_json:
            print_json({"guess": word, **outcome})
        else:
            click.echo("  ".join([word, *outcome.values()]))

    for earlier, marks in game.grid.rows:  # of a daily that is being resumed
        show("".join(earlier), marks=marks)
    try:
        for line in each_line():
            word = printable("".join(game.grid.tile_set.spell(line[:MAX_ENTRY_LENGTH])))
            try:
                game = guesses.submit(club, game.id, game.player_id, line)
                show(word, marks=game.grid.rows[-1][1])
            except guesses.Refused as refusal:
                show(word, error=str(refusal))
            if game.finished:
                break
    finally:
        game = finish(club, game.id, game.player_id)
    if as_json:
        ending: dict[str, object] = {"won": game.grid.won, "guesses": len(game.found)}
        ending |= {"answer": "".join(game.grid.answer), "id": game.id, "ranked": game.ranked}
        print_json(ending | {"share": guesses.share_text(game)})
    else:
        click.echo(f"\n{guess_report(club, game, terminal_width())}\n\n{guesses.share_text(game)}")
