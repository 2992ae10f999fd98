"""The rack round, and challenges from friends."""

from typing import Any

import streamlit as st

from dashboard import sitemap, visit, widgets
from dashboard.hosting import club, lexicon_names
from dashboard.views.account import ask_to_sign_in
from trainer.records import challenges
from trainer.records.players import Player
from trainer.rules.rack_round import DEFAULT_SECONDS, DEFAULT_TILES


def settings(player: Player | None) -> dict[str, Any]:
    tiles, seconds = player.usual_round if player else (DEFAULT_TILES, DEFAULT_SECONDS)
    return {"lexicon": visit.usual_lexicon(player), "tiles": tiles, "seconds": seconds}


def show(player: Player | None) -> None:
    if code := st.query_params.get("challenge"):
        _challenge(player, code)
        return
    widgets.board(
        "play",
        "play",
        start=settings(player),
        lexicons=lexicon_names(),
        title="How many words can you find?",
        about="Make words from the tiles before time runs out. Each scores its letters.",
    )
    with st.container(key="between-rounds"):
        _footer(player)


def _footer(player: Player | None) -> None:
    news = challenges.replies(club(), player.id) if player else []
    widgets.paragraph(
        f"Playing as {player.name if player else 'a guest'}.", quiet=True, centred=True
    )
    for line in news:
        widgets.paragraph(line, quiet=True, centred=True)
    with st.container(horizontal=True, horizontal_alignment="center", vertical_alignment="center"):
        sitemap.link("daily", "Today's daily")
        sitemap.link("guess", "Guess a word")
        sitemap.link("account", "Your account" if player else "Sign in to be ranked")
        with st.popover("Have a challenge code?", type="tertiary"):
            if code := st.text_input("Code or link", max_chars=200):
                st.query_params["challenge"] = code
                st.rerun()


def _challenge(player: Player | None, code: str) -> None:
    sitemap.link("play", "Play an ordinary round")
    challenge = challenges.find(club(), code)
    game = challenge.game
    about = f"{game.score} points from {game.size} tiles in {game.seconds} seconds. Beat that!"
    if challenge.needs_account and not player:
        widgets.note(f"{challenge.sender} challenges you: {about}")
        ask_to_sign_in("Others are still playing these tiles for rating, so pick a name first.")
        return
    widgets.board(
        "play",
        "challenge",
        start={"kind": "challenge", "code": code},
        title=f"{challenge.sender} challenges you",
        about=f"{about} A challenge is unranked.",
    )
