"""Who is looking at a page, and what they may ask of the server."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Semaphore

import streamlit as st

from dashboard import sitemap
from dashboard.fair_share import metered
from dashboard.hosting import SESSION_COOKIE, club, lexicon_names
from data.errors import SlowDown, UserError
from indexer.catalogue import open_lexicon
from indexer.lexicon import Lexicon
from trainer.records import accounts
from trainer.records.daily import GUESS_SLOT
from trainer.records.games import Origin, Viewer, running
from trainer.records.players import Player
from trainer.rules.boards import Mode

QUEUE_SECONDS = 10
_one_at_a_time = Semaphore()


def member() -> Player | None:
    """Asked afresh on each run, so a session ended on the server ends here too."""
    player = accounts.player_for(club(), st.context.cookies.get(SESSION_COOKIE))
    return player if player and not player.is_guest else None


def address() -> str:
    return st.context.ip_address or "127.0.0.1"


def viewer(player: Player | None) -> Viewer:
    return Viewer(player.id if player else None)


def usual_lexicon(player: Player | None) -> str:
    names = lexicon_names()
    wanted = player and player.preferences.get("lexicon")
    return str(wanted) if wanted in names else names[0]


def choose_lexicon(player: Player | None) -> Lexicon:
    names, name = lexicon_names(), usual_lexicon(player)
    if len(names) > 1:
        name = st.selectbox("Lexicon", names, names.index(name), width=260)
    return open_lexicon(club().db, name)


def refuse_during_ranked_game(player: Player | None) -> None:
    for game in running(club(), player.id) if player else []:
        if game.ranked:
            what = "game of Guess" if game.mode == Mode.GUESS else "round"
            page = (
                "daily"
                if game.daily_slot is not None
                else "guess"
                if game.mode == Mode.GUESS
                else "play"
            )
            query = {"game": "Guess"} if game.daily_slot == GUESS_SLOT else {}
            sitemap.link(
                "rooms" if game.origin == Origin.ROOM else page, f"Back to your {what}", **query
            )
            raise UserError(f"You have a ranked {what} running. Finish it or give it up first.")


@contextmanager
def costly() -> Iterator[None]:
    """For searches, imports and the like, which must leave room for others' rounds."""
    if not _one_at_a_time.acquire(timeout=QUEUE_SECONDS):
        raise SlowDown("The server is busy with other searches; try again in a moment.")
    try:
        with metered(member(), address()):
            yield
    finally:
        _one_at_a_time.release()
