"""The one club that this server process serves."""

import gc
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from importlib import import_module
from threading import Thread

import streamlit as st

from data.database import Database
from data.errors import StorageError, UserError
from indexer.catalogue import BUNDLED, default_name, list_lexicons, open_lexicon
from trainer.records.club import Club

SESSION_COOKIE = "primerack"


@cache
def club() -> Club:
    return Club(Database())


def for_visitors(error: UserError) -> str:
    """Where the database is, and why it failed, is for the organiser's log alone."""
    if not isinstance(error, StorageError):
        return str(error)
    print(f"Error: {error}", file=sys.stderr)
    return "The club's database is not answering, so nothing was saved. Try again in a moment."


def lexicon_names() -> list[str]:
    """The default first, if the club has it."""
    default = default_name(club().db)
    names = [listed.name for listed in list_lexicons(club().db)] or [BUNDLED]
    return sorted(names, key=lambda name: name != default)


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    try:
        open_lexicon(club().db, lexicon_names()[0])
    except UserError as error:  # each page will say so, and try again
        print(f"Error: {error}", file=sys.stderr)
    # A page or search that is busy in Python must hand over quickly to the words of a live round.
    sys.setswitchinterval(0.001)
    Thread(target=_warm_up, daemon=True).start()
    host, port = st.get_option("server.address"), st.get_option("server.port")
    where = {"0.0.0.0": "localhost", "::": "localhost"}.get(host, host)
    others = " and, for others, at this machine's address" * (where != host)
    print(f"Primerack is at http://{where}:{port}{others}. Ctrl+C stops it.", file=sys.stderr)
    yield


def _warm_up() -> None:
    """Import what the first chart would wait for, and spare the collector from walking it all."""
    for module in ("pandas", "pyarrow", "dashboard.charts"):
        import_module(module)
    gc.freeze()
