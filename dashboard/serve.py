"""`primerack serve`."""

import os
import socket
from pathlib import Path

import click

from data.errors import UserError
from indexer.catalogue import BUNDLED, list_lexicons
from indexer.commands.options import database, use_lexicon


@click.command()
@click.option(
    "--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets your network in."
)
@click.option("--port", type=click.IntRange(1, 65535), default=8501, show_default=True)
def serve(host: str, port: int) -> None:
    """Start the dashboard, to play in a browser."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        socket.create_server((host, port), family=family).close()
    except (OSError, TypeError) as error:
        reason = str(getattr(error, "strerror", error)).partition(" (")[0]
        raise UserError(f"Can't listen on {host}:{port}: {reason}. Try another --port.") from None
    db = database()
    if not list_lexicons(db):
        use_lexicon(BUNDLED)
    # Not an argument, since anyone on the machine can read those and it may hold a password.
    os.environ["PRIMERACK_DB"] = str(db.path or db.url.render_as_string(hide_password=False))
    db.close()

    from streamlit.web.cli import main as streamlit

    folder = str(Path(__file__).parent)
    streamlit.main(
        ["run", folder, f"--server.address={host}", f"--server.port={port}"], "streamlit"
    )
