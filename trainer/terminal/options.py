"""Options and set-up that the trainer's commands share."""

import getpass
import sys
from collections.abc import Callable
from datetime import date
from typing import Any

import click

from data.errors import UserError
from indexer.commands.options import Parsed, database
from trainer.records.club import Club
from trainer.rules.bag import parse_predicates


def _login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return "player"


def _parse_day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise UserError(f"{text!r} is not a date like 2027-01-31.") from None


player_option = click.option(
    "--player",
    "name",
    default=_login_name,
    envvar="PRIMERACK_PLAYER",
    metavar="NAME",
    help="Who is playing.  [default: your login name]",
)
day_option = click.option(
    "--day", type=Parsed("date", _parse_day), help="The daily of a past day, unranked: 2027-01-31."
)


def requirement_options(command: Callable[..., Any]) -> Callable[..., Any]:
    count: dict[str, Any] = {"type": click.IntRange(0, 21), "default": 0, "metavar": "N"}
    for option in (
        click.option(
            "--predicates",
            "dup_vowels",
            type=Parsed("predicate", parse_predicates),
            metavar="dup-vowels=N",
            help="At most N of any one vowel.",
        ),
        click.option("--consonants", help="At least N consonants.", **count),
        click.option("--vowels", help="At least N vowels.", **count),
    ):
        command = option(command)
    return command


def open_club() -> Club:
    return Club(database())


def has_screen(as_json: bool) -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty() and not as_json
