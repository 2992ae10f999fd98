"""The `primerack` command. It knows its commands by name and imports only the one asked for."""

import gc
import io
import os
import sys
from importlib import import_module

import click

from data.errors import UserError

SECTIONS = {
    "Play": {
        "play": "trainer.terminal.play:play",
        "guess": "trainer.terminal.guess:guess",
        "draw": "trainer.terminal.draw:draw",
        "serve": "dashboard.serve:serve",
    },
    "Improve": {
        "study": "trainer.terminal.study:study",
        "coach": "trainer.terminal.coach:coach",
        "history": "trainer.terminal.scores:history",
        "leaderboard": "trainer.terminal.scores:leaderboard",
        "compare": "trainer.terminal.scores:compare",
    },
    "Words": {
        "words": "indexer.commands.lookup:words",
        "info": "indexer.commands.lookup:info",
        "judge": "indexer.commands.lookup:judge",
        "search": "indexer.commands.searching:search_command",
        "index": "indexer.commands.manage:index",
        "lexicons": "indexer.commands.manage:lexicons",
        "distributions": "indexer.commands.manage:distributions",
    },
    "Organise": {
        "player": "trainer.terminal.players:player",
        "club": "trainer.terminal.organise:club",
        "export": "trainer.terminal.organise:export",
        "backup": "trainer.terminal.organise:backup",
        "copy": "trainer.terminal.organise:copy",
    },
}
COMMANDS = {name: place for section in SECTIONS.values() for name, place in section.items()}


class Primerack(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        if name not in COMMANDS:
            return None
        module, _, attribute = COMMANDS[name].partition(":")
        command: click.Command = getattr(import_module(module), attribute)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, names in SECTIONS.items():
            commands = [(name, self.get_command(ctx, name)) for name in names]
            with formatter.section(title):
                formatter.write_dl(
                    [(f"{name:13}", c.get_short_help_str(80)) for name, c in commands if c]
                )

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except UserError as error:
            from indexer.text_files import printable

            raise click.ClickException(printable(str(error))) from None
        except click.UsageError as error:
            if not isinstance(error, click.exceptions.NoArgsIsHelpError):
                error.ctx = None  # one line, without the usage text
            raise


@click.group(cls=Primerack, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--db",
    metavar="PATH_OR_URL",
    help="A SQLite file or PostgreSQL URL.  [default: PRIMERACK_DB, or your data folder]",
)
@click.version_option(package_name="primerack", prog_name="primerack")
def cli(db: str | None) -> None:
    """Primerack, a word-game trainer. Start with `primerack play` or `primerack serve`."""
    # What has been imported by now lives until exit, so the collector can leave it alone.
    gc.freeze()
    gc.enable()


def main() -> None:
    gc.disable()  # collecting during imports finds nothing and costs a tenth of a quick command
    gc.set_threshold(20_000)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy's idle threads slow its import
    for stream, encoding in ((sys.stdin, "utf-8-sig"), (sys.stdout, "utf-8")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else encoding, errors="replace")
    cli(prog_name="primerack")


if __name__ == "__main__":
    main()
