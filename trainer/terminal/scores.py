"""Commands that show what has been played: history, leaderboard and compare."""

import click

from data.errors import NotFound
from indexer.catalogue import BUNDLED, default_name, find_lexicon, no_such_lexicon
from indexer.commands.options import json_option, lexicon_option
from indexer.commands.output import (
    print_json,
    print_json_lines,
    print_table,
    say,
    terminal_width,
)
from indexer.wording import plural
from trainer.records import leaderboards, players
from trainer.records.club import Club
from trainer.records.games import ORGANISER, Format, Viewer
from trainer.records.history import Filter, list_games, open_game
from trainer.rules.boards import BOARDS, RATING, Mode
from trainer.rules.days import PERIODS
from trainer.rules.guess import DEFAULT_LENGTH
from trainer.rules.rack_round import DEFAULT_SECONDS, DEFAULT_TILES
from trainer.terminal.options import open_club, player_option

ROWS = 25
COUNT = click.IntRange(1, 10**9)


@click.command()
@player_option
@click.option("--mode", type=click.Choice([mode.value for mode in Mode]), help="One kind of game.")
@click.option("--limit", type=COUNT, metavar="N", help=f"[default: {ROWS}; with --json, all]")
@click.option("--game", "game_id", type=COUNT, metavar="ID", help="Show one game, word by word.")
@click.option("--send", type=COUNT, metavar="ID", help="Print a code that challenges a friend.")
@json_option
def history(
    name: str,
    mode: str | None,
    limit: int | None,
    game_id: int | None,
    send: int | None,
    as_json: bool,
) -> None:
    """List a player's games, newest first."""
    club = open_club()
    if game_id:
        _show_game(club, game_id, as_json)
        return
    if send:
        from trainer.records.challenges import code_for

        code = code_for(club, send, None)
        click.echo(code)
        say(f"Your friend plays it with: primerack play --challenge {code}")
        return
    player = players.named(club, name)
    games = list_games(
        club, player.id, ORGANISER, Filter(mode), limit or (None if as_json else ROWS)
    )
    if as_json:
        print_json_lines(game._asdict() for game in games)
        return
    rows = [[game.id, game.when, game.kind, game.rack, game.result] for game in games]
    print_table(["Id", "Played", "Game", "Rack or word", "Score"], rows)
    if not rows:
        say(f"{player.name} has no games yet. Start with `primerack play`.")
    elif len(rows) == ROWS and not limit:
        say(f"These are the latest {ROWS}; --limit shows more.")


def _show_game(club: Club, game_id: int, as_json: bool) -> None:
    from trainer.records.results import result_of
    from trainer.terminal import reports

    game = open_game(club, game_id, ORGANISER)
    if game.mode == Mode.RACK and as_json:
        result = result_of(club, game)
        print_json(reports.round_json(result) | {"entries": [vars(e) for e in result.entries]})
    elif game.mode == Mode.RACK:
        click.echo(reports.round_report(result_of(club, game), terminal_width()))
    elif game.mode == Mode.SELF_REPORTED:
        raise NotFound("That game was played elsewhere, so only its score is known.")
    elif as_json:
        print_json({"id": game.id, "answer": "".join(game.grid.answer), "guesses": game.found})
    else:
        click.echo(reports.guess_report(club, game, terminal_width()))


@click.command()
@click.option("--board", type=click.Choice(list(BOARDS)), default="best", show_default=True)
@click.option("--period", type=click.Choice(PERIODS), default="all", show_default=True)
@click.option("--tiles", type=click.IntRange(2, 15), default=DEFAULT_TILES, show_default=True)
@click.option(
    "--time", "seconds", type=click.IntRange(1, 600), default=DEFAULT_SECONDS, show_default=True
)
@click.option(
    "--length",
    type=click.IntRange(4, 8),
    default=DEFAULT_LENGTH,
    show_default=True,
    help="Letters, for the Guess boards.",
)
@click.option("--limit", type=COUNT, metavar="N", help=f"[default: {ROWS}; with --json, all]")
@player_option
@lexicon_option
@json_option
def leaderboard(
    board: str,
    period: str,
    tiles: int,
    seconds: int,
    length: int,
    limit: int | None,
    name: str,
    lexicon_name: str | None,
    as_json: bool,
) -> None:
    """Show a leaderboard of ranked games."""
    club = open_club()
    mode = BOARDS[board].mode
    lexicon_name = lexicon_name or default_name(club.db)
    lexicon = find_lexicon(club.db, lexicon_name)
    if lexicon is None and lexicon_name != BUNDLED:
        raise no_such_lexicon(club.db, lexicon_name)
    version = lexicon.version_id if lexicon else 0
    form, setting = {
        Mode.RACK: (Format(mode, version, tiles, seconds), f"{tiles} tiles, {seconds} s"),
        Mode.GUESS: (Format(mode, version, length), f"{length} letters"),
        Mode.SELF_REPORTED: (Format(mode, 0, DEFAULT_LENGTH), "Wordle played elsewhere"),
    }[mode]
    me = None if as_json else players.maybe_named(club, name)
    viewer = Viewer(me.id if me else None, trusted=True)
    most = limit or (10**9 if as_json else ROWS)
    lines = leaderboards.leaderboard(club, board, form, period, viewer, most)
    if as_json:
        print_json_lines({k: v for k, v in vars(x).items() if k != "is_viewer"} for x in lines)
        return
    when = "" if period == "all" or board == RATING else f", this {period}"
    say(f"{BOARDS[board].title}: {setting}{when}")
    rows = ([x.rank, x.player, x.score, x.games, x.note] for x in lines)
    print_table(["#", "Player", "Score", "Games", ""], rows)
    if not lines:
        say("Nobody is on this board yet.")
        if others := leaderboards.settings_with_scores(club, board):
            say(f"It has scores for: {'; '.join(other.label for other in others)}")


@click.command()
@click.argument("names", metavar="PLAYER PLAYER...", nargs=-1, required=True)
@json_option
def compare(names: tuple[str, ...], as_json: bool) -> None:
    """Put two or more players side by side."""
    from trainer.records import comparing

    club = open_club()
    found = comparing.compare(club, [players.named(club, name) for name in names], ORGANISER)
    if as_json:
        print_json(
            {
                "duels": [duel._asdict() for duel in found.duels],
                "scores": {who: [p.score for p in t.points] for who, t in found.trends.items()},
                "found_by_length": {who: t.by_length for who, t in found.trends.items()},
                "words": [edge._asdict() for edge in found.edges],
            }
        )
        return
    click.secho("On shared racks", bold=True)
    for duel in found.duels:
        click.echo(duel.sentence)
    click.echo()
    top = max((p.average for t in found.trends.values() for p in t.points), default=0) or 1
    rows = [
        [
            who,
            plural(len(trend.points), "round"),
            trend.points[-1].average if trend.points else None,
            "".join("▁▂▃▄▅▆▇█"[round(7 * p.average / top)] for p in trend.points[-30:]),
        ]
        for who, trend in found.trends.items()
    ]
    print_table(["Player", "Recent", "Average", "Progress"], rows)
    if lengths := sorted({length for trend in found.trends.values() for length in trend.by_length}):
        click.echo()
        rows = [[who, *map(t.by_length.get, lengths)] for who, t in found.trends.items()]
        print_table(["% found, by length", *map(str, lengths)], rows)
    for edge in found.edges:
        if edge.words:
            click.secho(f"\n{edge.player} finds, and {edge.opponent} misses", bold=True)
            click.echo(" ".join(edge.words))
