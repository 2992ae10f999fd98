"""The daily challenge."""

from datetime import date, timedelta

import streamlit as st

from dashboard import widgets
from dashboard.hosting import club
from dashboard.views import guess
from dashboard.views.account import ask_to_sign_in
from dashboard.views.leaderboards import show_board
from indexer.catalogue import default_name
from indexer.wording import plural
from trainer.records import daily
from trainer.records.daily import GUESS_SLOT, Progress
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
    # The picker stands below the game, so that a phone has room for the whole board.
    above = st.container()
    earliest = today - timedelta(days=daily.DAYS_BACK)
    day = st.date_input("Play another day, unranked", today, earliest, today, width=200)
    with above:
        if day == today:
            _today(game, today, player)
        else:
            _past(game, day)


def _today(game: str, today: date, player: Player | None) -> None:
    if player is None:
        ask_to_sign_in("Three racks and one word a day, the same for everyone. Sign in to play.")
        _board(game, today, player)
        return
    progress = daily.progress(club(), player.id)
    first, played, last = st.container(), st.container(), st.container()
    with played:
        (_racks if game == "Racks" else _guess)(progress)
    racks_done = not progress.racks_left and progress.racks[-1].finished
    if game == "Racks" and racks_done:
        with first:
            _racks_total(progress)
            _board(game, today, player)
    else:
        with last:
            widgets.paragraph(progress.summary, quiet=True)
            _board(game, today, player)


def _board(game: str, today: date, player: Player | None) -> None:
    board = "daily" if game == "Racks" else "daily-guess"
    todays = daily.format_ids(club(), today)
    for setting in [each for each in settings_with_scores(club(), board) if each.id in todays][:1]:
        st.subheader("Today's board", anchor=False)
        show_board(board, setting, "day", player)


def _racks_total(progress: Progress) -> None:
    total = sum(game.score for game in progress.racks)
    widgets.figures(
        {"Today's three racks": plural(total, "point"), "Streak": plural(progress.streak, "day")}
    )
    widgets.board("share", f"share {progress.share_text}", text=progress.share_text)
    if GUESS_SLOT not in progress.games:
        st.button(
            "Now play today's word",
            type="primary",
            on_click=st.session_state.update,
            args=[{"game": "Guess"}],
        )


def _racks(progress: Progress) -> None:
    played = progress.racks
    widgets.board(
        "play",
        "daily-racks",
        start={"kind": "daily"},
        title="Today's three racks",
        about="Everyone gets the same tiles, and one attempt that counts from the deal.",
        last=played[-1].id if played and not played[-1].deleted else None,
        none_left=None
        if progress.racks_left
        else "That was the last rack. Three more at midnight!",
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
