"""`primerack coach`: where a player's points go."""

from textwrap import fill, shorten

import click

from indexer.commands.options import json_option, lexicon_option, use_lexicon
from indexer.commands.output import print_json, say, terminal_width
from trainer.records import coaching, players
from trainer.terminal.options import open_club, player_option
from trainer.terminal.reports import bars, heading


@click.command()
@player_option
@lexicon_option
@json_option
def coach(name: str, lexicon_name: str | None, as_json: bool) -> None:
    """See where your points go, and which words to learn next."""
    club = open_club()
    player = players.named(club, name)
    lexicon = use_lexicon(lexicon_name)
    found = coaching.diagnosis(club, player, lexicon)
    if as_json:
        parts = ("by_length", "by_letter", "by_beginning", "by_ending")
        slices = {part: [each._asdict() for each in getattr(found, part)] for part in parts}
        print_json(vars(found) | slices | {"summary": found.sentences()})
        return
    room = min(terminal_width(), 100)
    for sentence in found.sentences():
        click.echo(fill(sentence, room))
    for title, chart in found.charts().items():
        click.echo(heading(title) + "   points missed")
        click.echo("\n".join(bars({part.label: part.lost for part in chart}, max(10, room // 2))))
    if found.learn:
        click.echo(heading("Learn these next"))
        definitions = lexicon.definitions(found.learn)
        column = max(map(len, found.learn)) + 2
        for word in found.learn:
            meaning = shorten(definitions.get(word, ""), max(20, room - column), placeholder="…")
            click.echo(f"{word:{column}}{meaning}".rstrip())
        say("`primerack study` turns them into cards.")
