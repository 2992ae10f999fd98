"""The menu that `primerack play` opens."""

from collections.abc import Callable

import click

from trainer.records import players
from trainer.records.club import Club
from trainer.records.players import Player


def run_menu(club: Club, player: Player, play: Callable[[int, int], None]) -> None:
    while True:
        tiles, seconds = player.usual_round
        click.secho(f"\nPrimerack: {player.name}", bold=True)
        click.echo(
            f"  a) number of letters: {tiles}\n"
            f"  b) time limit: {seconds} s\n"
            "  c) try a new set of letters\n"
            "  q) quit"
        )
        while (choice := _ask("Your choice", "c").lower().rstrip(")")) not in tuple("abcq"):
            click.echo("That is not on the menu: type a, b, c or q.")
        if choice == "a":
            tiles = _ask_number("Number of letters, 7 or 8", 7, 8, tiles)
        elif choice == "b":
            seconds = _ask_number("Time limit in seconds, 1 to 120", 1, 120, seconds)
        elif choice == "c":
            play(tiles, seconds)
        else:
            return
        player = players.remember(club, player, tiles=tiles, seconds=seconds)


def _ask(question: str, default: str) -> str:
    return str(click.prompt(question, default=default)).strip()


def _ask_number(question: str, least: int, most: int, current: int) -> int:
    while True:
        try:
            number = int(_ask(question, str(current)))
        except ValueError:
            click.echo("That is not a number: give a whole number, in digits.")
            continue
        if number < least:
            click.echo(f"That is too small: the least is {least}.")
        elif number > most:
            click.echo(f"That is too big: the most is {most}.")
        else:
            return number
