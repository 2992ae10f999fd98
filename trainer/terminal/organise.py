"""The organiser's commands for the club as a whole: settings, exports, backups and moves."""

import sys
from pathlib import Path

import click

from data.copying import back_up, copy_club
from data.database import Database
from indexer.catalogue import default_name
from indexer.commands.options import database, json_option
from indexer.commands.output import print_json, print_json_lines, say
from indexer.spreadsheets import write_csv
from trainer.records import players
from trainer.records.club import SIGN_UP_CODE
from trainer.records.games import ORGANISER
from trainer.records.history import Listed, list_games
from trainer.terminal.options import open_club


@click.command("club")
@click.option("--time-zone", metavar="ZONE", help="Where days begin, such as Europe/Paris.")
@click.option("--code", help="Require this code for signing up.")
@click.option("--no-code", is_flag=True, help="Let any visitor sign up.")
@json_option
def club(time_zone: str | None, code: str | None, no_code: bool, as_json: bool) -> None:
    """Show or change the club's settings."""
    this = open_club()
    if time_zone:
        this.set_time_zone(time_zone)
    if code or no_code:
        this.set(SIGN_UP_CODE, code)
    settings = {
        "database": str(this.db),
        "time_zone": this.zone().key,
        "code": this.setting(SIGN_UP_CODE),
        "lexicon": default_name(this.db),
    }
    if as_json:
        print_json(settings)
        return
    for name, value in settings.items():
        click.echo(f"{name.replace('_', ' ').capitalize():15}{value or 'none'}")


@click.command()
@click.option("--player", "name", metavar="NAME", help="One player's games.  [default: everyone's]")
@click.option("--format", "layout", type=click.Choice(["csv", "json"]), help="[default: csv]")
@json_option
def export(name: str | None, layout: str | None, as_json: bool) -> None:
    """Write a player's or the club's games to stdout, as CSV or JSON."""
    this = open_club()
    games = list_games(this, players.named(this, name).id if name else None, ORGANISER)
    if as_json or layout == "json":
        print_json_lines(game._asdict() for game in games)
    else:
        write_csv(sys.stdout, Listed._fields, games)


@click.command()
@click.argument("path", type=click.Path(dir_okay=False, path_type=Path))
def backup(path: Path) -> None:
    """Copy the whole club to a new SQLite file, even while people play."""
    back_up(database(), path)
    say(f"Backed up to {path}. To use it: primerack --db {path} ...")


@click.command()
@click.argument("target", metavar="PATH_OR_URL")
def copy(target: str) -> None:
    """Copy the whole club into an empty database, such as a PostgreSQL one."""
    source = database()
    with Database(target) as new:
        rows = copy_club(source, new)
        say(f"Copied {rows['players']:,} players and {rows['games']:,} games to {new}.")
    say("Set PRIMERACK_DB to it to use it. The old database is unchanged.")
