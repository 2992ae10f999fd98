"""The leaderboards."""

import streamlit as st

from dashboard import sitemap, visit, widgets
from dashboard.hosting import club
from trainer.records.leaderboards import HIDDEN, Setting, leaderboard, settings_with_scores
from trainer.records.players import Player
from trainer.rules.boards import BOARDS, PROVISIONAL_BELOW, RATING
from trainer.rules.days import PERIODS

PERIOD_NAMES = dict(zip(PERIODS, ("Today", "This week", "This month", "All time"), strict=True))
DETAILS = {"best": "Rack", "word": "Word"}


def show(player: Player | None) -> None:
    st.title("Leaderboards", anchor=False)
    front = RATING if settings_with_scores(club(), RATING) else "best"
    board = st.pills(
        "Board",
        list(BOARDS),
        default=front,
        required=True,
        format_func=lambda name: BOARDS[name].title,
        label_visibility="collapsed",
    )
    widgets.paragraph(BOARDS[board].about, quiet=True)
    settings = settings_with_scores(club(), board)
    if not settings:
        widgets.note("Nobody is on this board yet. Sign in and play, or run `primerack play`.")
        sitemap.link("play", "Play a round")
        return
    with st.container(horizontal=True):
        period = "all"
        if board != RATING:
            period = st.segmented_control(
                "Period",
                PERIODS,
                default="all",
                required=True,
                format_func=PERIOD_NAMES.__getitem__,
                label_visibility="collapsed",
            )
        setting = st.selectbox(
            "Setting", settings, format_func=lambda each: each.label, label_visibility="collapsed"
        )
    show_board(board, setting, period, player)


def show_board(board: str, setting: Setting, period: str, player: Player | None) -> None:
    lines = leaderboard(club(), board, setting.form, period, visit.viewer(player))
    if not lines:
        widgets.note("Nobody has played in this period yet.")
        return
    head = [
        "#",
        "Player",
        "Rating" if board == RATING else "Score",
        "Games",
        DETAILS.get(board, ""),
    ]
    own = [place for place, line in enumerate(lines) if line.is_viewer]
    widgets.table(head, ([x.rank, x.player, x.score, x.games, x.note] for x in lines), own)
    if any(line.detail == HIDDEN for line in lines):
        widgets.paragraph("A rack stays hidden until you have played it or it closes.", quiet=True)
    if any(line.provisional for line in lines):
        widgets.paragraph(
            f"A rating is provisional below {PROVISIONAL_BELOW} shared racks.", quiet=True
        )
