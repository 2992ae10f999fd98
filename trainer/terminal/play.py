"""`primerack play`: the rack round."""

from collections.abc import Callable
from datetime import date

import click

from data.errors import UserError
from indexer.commands.options import json_option, lexicon_option, use_lexicon
from indexer.commands.output import print_json, say, terminal_width
from trainer.records import challenges, coaching, daily, players, rounds
from trainer.records.club import Club
from trainer.records.finishing import finish
from trainer.records.games import Game
from trainer.records.results import result_of
from trainer.rules.bag import Requirement
from trainer.rules.dealing import MAX_BLANKS, Deal
from trainer.rules.rack_round import SECONDS, TILES, Verdict
from trainer.terminal.lines import timed_lines
from trainer.terminal.menu import run_menu
from trainer.terminal.options import (
    day_option,
    has_screen,
    open_club,
    player_option,
    requirement_options,
)
from trainer.terminal.reports import round_json, round_report


@click.command()
@player_option
@click.option("--tiles", type=click.IntRange(TILES[0], TILES[-1]), help="Tiles on the rack.")
@click.option("--time", "seconds", type=click.IntRange(SECONDS[0], SECONDS[-1]), help="Seconds.")
@click.option("--daily", "is_daily", is_flag=True, help="The next of today's three racks.")
@day_option
@click.option("--challenge", metavar="CODE", help="The rack that a friend sent you.")
@click.option("--coached", is_flag=True, help="Racks that hold words you are due to review.")
@click.option("--rack", metavar="RACK", help="Practise on these tiles; ? is a blank.")
@click.option("--blanks", type=click.IntRange(0, MAX_BLANKS), default=0, help="Blanks on the rack.")
@click.option("--bingo", is_flag=True, help="A rack with a word that uses every tile.")
@click.option("--common", is_flag=True, help="Only everyday words count.")
@requirement_options
@lexicon_option
@json_option
def play(
    name: str,
    tiles: int | None,
    seconds: int | None,
    is_daily: bool,
    day: date | None,
    challenge: str | None,
    coached: bool,
    rack: str | None,
    blanks: int,
    bingo: bool,
    common: bool,
    vowels: int,
    consonants: int,
    dup_vowels: int | None,
    lexicon_name: str | None,
    as_json: bool,
) -> None:
    """Find as many words as you can in a rack, against the clock.

    Without flags it opens a menu. Options that shape the rack make the round unranked.
    When stdin is not a terminal, it reads a word a line.
    """
    is_daily = is_daily or day is not None
    requirement = Requirement(vowels, consonants, dup_vowels)
    shaped = blanks or bingo or requirement != Requirement()
    practice = shaped or common or rack is not None
    if sum(map(bool, (is_daily, challenge, coached, practice))) > 1:
        raise UserError("Choose one of --daily, --challenge, --coached and the practice options.")
    if (is_daily or challenge) and (tiles or seconds):
        raise UserError("A daily or a challenge has its own tiles and time.")
    if rack is not None and shaped:
        raise UserError("--rack gives the tiles, so leave out the options that shape a rack.")
    club = open_club()
    if not challenge:
        lexicon = use_lexicon(None if is_daily else lexicon_name)
        if rack is not None and tiles not in (None, len(lexicon.tile_set.rack(rack))):
            raise UserError(f"--tiles is {tiles}, but --rack has another number of tiles.")
    player = players.named_or_new(club, name)

    def next_round(size: int, time: int) -> Game:
        if is_daily:
            return daily.start_rack(club, player, day)
        if challenge:
            return challenges.accept(club, player, challenge)
        lexicon = use_lexicon(lexicon_name)
        if coached:
            return coaching.start_coached(club, player, lexicon, size, time)
        wanted = Deal(size, blanks, bingo, common, requirement, rack)
        return rounds.start(club, player, lexicon, wanted, time)

    def run(size: int, time: int) -> None:
        if has_screen(as_json):
            _on_screen(club, lambda: next_round(size, time))
        else:
            _line_by_line(club, next_round(size, time), as_json)

    flagged = tiles or seconds or is_daily or challenge or coached or practice
    if has_screen(as_json) and not flagged:
        run_menu(club, player, run)
    else:
        usual_tiles, usual_seconds = player.usual_round
        run(tiles or usual_tiles, seconds or usual_seconds)


def _on_screen(club: Club, next_round: Callable[[], Game]) -> None:
    from trainer.terminal.screens.rack import RackScreen

    screen = RackScreen(club, next_round)
    try:
        screen.play()
    finally:
        game = finish(club, screen.game.id, screen.game.player_id)
    say(f"Saved game {game.id}: {game.score} of {game.puzzle.possible} points.")
    if screen.interrupted:
        raise click.exceptions.Exit(130)


def _line_by_line(club: Club, game: Game, as_json: bool) -> None:
    puzzle = game.puzzle
    # A daily that is resumed has used some of its time.
    used = min(game.seconds, max(0, round(club.now() - game.started_at)))
    left = 0 if game.finished else game.seconds - used
    if as_json:
        print_json({"rack": puzzle.tile_set.write(puzzle.rack), "seconds": left})
    else:
        click.echo(
            f"{' '.join(puzzle.tile_set.subscripted([t]) for t in puzzle.rack)}   {left} s\n"
        )
    try:
        for batch in timed_lines(left):
            _, judged = rounds.enter(club, game, [(text, used + at) for text, at in batch])
            if judged[-1].verdict == Verdict.OVER_LIMIT:
                say("That is more entries than a round takes; the rest were not read.")
                break
    finally:
        game = finish(club, game.id, game.player_id)
    result = result_of(club, game)
    if as_json:
        print_json(round_json(result))
    else:
        click.echo(round_report(result, terminal_width()))
