"""The daily challenge."""

from datetime import date, timedelta

import streamlit as st

from dashboard import widgets
from dashboard.hosting import club
from dashboard.views import guess
from dashboard.views.account import ask_to_sign_in
from dashboard.views.leaderboards import show_board
from indexer.catalogue import default_name
from trainer.records import daily
from trainer.records.daily import GUESS_SLOT, RACK_SLOTS, Progress
from trainer.records.leaderboards import settings_with_scores
from trainer.records.players import Player
from trainer.rules.guess import DEFAULT_LENGTH


def show(player: Player | None) -> None:
    today = club().today()
    with st.container(horizontal=True, vertical_alignment="center"):
        st.title("Daily", anchor=False)
        game = st.segmented_control(
            "Game",
            ["Racks", "Guess"],
            default="Racks",
            required=True,
            label_visibility="collapsed",
            key="game",
            bind="query-params",
        )
        earliest = today - timedelta(days=daily.DAYS_BACK)
        day = st.date_input("Day", today, earliest, today, label_visibility="collapsed", width=136)
    if day != today:
        _past(game, day)
        return
    if player is None:
        ask_to_sign_in("Three racks and one word a day, the same for everyone. Sign in to play.")
    else:
        progress = daily.progress(club(), player.id)
        widgets.paragraph(progress.summary, quiet=True)
        (_racks if game == "Racks" else _guess)(progress)
    board = "daily" if game == "Racks" else "daily-guess"
    todays = daily.format_ids(club(), today)
    for setting in [each for each in settings_with_scores(club(), board) if each.id in todays][:1]:
        st.subheader("Today's board", anchor=False)
        show_board(board, setting, "day", player)


def _racks(progress: Progress) -> None:
    played = [progress.games[slot] for slot in RACK_SLOTS if slot in progress.games]
    widgets.board(
        "play",
        "daily-racks",
        start={"kind": "daily"},
        title="Today's three racks",
        about="Everyone gets the same tiles, and one attempt that counts from the deal.",
        last=played[-1].id if played and not played[-1].deleted else None,
        none_left=None if progress.racks_left else "That is all for today. Back at midnight!",
    )


def _guess(progress: Progress) -> None:
    game = progress.games.get(GUESS_SLOT)
    _mount_guess("daily-guess", last=game.id if game else None)


def _mount_guess(key: str, day: str | None = None, last: int | None = None) -> None:
    name = default_name(club().db)
    start = {"daily": True, "day": day, "lexicon": name, "length": DEFAULT_LENGTH}
    guess.mount(key, [name], start=start, last=last)


def _past(game: str | None, day: date) -> None:
    if game == "Guess":
        _mount_guess(f"guess-{day}", str(day))
        return
    widgets.board(
        "play",
        f"racks-{day}",
        start={"kind": "daily", "day": str(day)},
        title=f"The racks of {day}",
        about="A past day is played unranked.",
    )
