"""`primerack player`: the organiser's commands for players and their scores."""

import sys

import click

from indexer.commands.options import json_option
from indexer.commands.output import print_json_lines, print_table, say
from trainer.records import players, removal
from trainer.terminal.options import open_club


@click.group()
def player() -> None:
    """List, add, rename and remove players; set PINs; remove scores."""


@player.command("list")
@json_option
def list_players(as_json: bool) -> None:
    """List the players."""
    everyone = players.everyone(open_club())
    if as_json:
        print_json_lines({"name": name, "has_pin": has_pin} for name, has_pin in everyone)
    elif everyone:
        print_table(["Player", "PIN"], ([name, "set" if pin else "none"] for name, pin in everyone))
    else:
        say("No players yet. Anyone who plays becomes one.")


@player.command()
@click.argument("name")
def add(name: str) -> None:
    """Add a player, without a PIN."""
    say(f"{players.named_or_new(open_club(), name).name} is a player.")


@player.command()
@click.argument("name")
def pin(name: str) -> None:
    """Set or reset a PIN, which signs the player out everywhere.

    The PIN is asked for, or read from stdin, so that it stays out of the shell's history.
    """
    from trainer.records.accounts import set_pin

    club = open_club()
    whose = players.named(club, name)
    if sys.stdin.isatty():
        new = click.prompt("New PIN", hide_input=True, confirmation_prompt=True, err=True)
    else:
        new = sys.stdin.readline(1000)
    set_pin(club, whose, new)
    say(f"{whose.name} can now sign in with that PIN.")


@player.command()
@click.argument("name")
@click.argument("new_name")
def rename(name: str, new_name: str) -> None:
    """Give a player another name."""
    club = open_club()
    players.rename(club, players.named(club, name), new_name)
    say(f"{name} is now {new_name}.")


@player.command()
@click.argument("name")
@click.option("--yes", is_flag=True, help="Do not ask first.")
def remove(name: str, yes: bool) -> None:
    """Remove a player. Their results on shared racks stay, without a name."""
    club = open_club()
    gone = players.named(club, name)
    if not yes:
        click.confirm(f"Remove {gone.name}, with their games and cards?", abort=True, err=True)
    removal.delete_player(club, gone.id)
    say(f"Removed {gone.name}.")


@player.command("remove-score")
@click.argument("name")
@click.argument("game_id", metavar="ID", type=int)
def remove_score(name: str, game_id: int) -> None:
    """Remove one of a player's games, by the id that `history` shows."""
    club = open_club()
    removal.delete_score(club, game_id, players.named(club, name).id)
    say(f"Removed game {game_id}.")
