"""A player's history."""

from collections.abc import Iterator
from datetime import timedelta

import streamlit as st

from dashboard import charts, payloads, sitemap, visit, widgets
from dashboard.fair_share import metered
from dashboard.hosting import club
from dashboard.views.account import PIN
from data.errors import NotFound
from indexer.wording import plural
from trainer.records import guesses, history, players
from trainer.records.history import Filter, Listed
from trainer.records.players import Player
from trainer.rules.boards import Mode
from trainer.rules.guess import TRIES, tries_for

PAGE = 15
SINCE = {"All time": None, "Last 7 days": 6, "Last 30 days": 29, "Last year": 364}


def show(player: Player | None) -> None:
    st.title("History", anchor=False)
    names = [name for name, _ in players.everyone(club())]
    if not names:
        widgets.note("Nobody has played yet. Sign in and play a round, or run `primerack play`.")
        sitemap.link("play", "Play a round")
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        first = names.index(player.name) if player and player.name in names else 0
        subject = players.named(club(), st.selectbox("Player", names, first))
        only = _choose_filter(subject)
    activity = history.activity(club(), subject.id)
    if not activity.games_by_day:
        widgets.note(f"{subject.name} has no games yet.")
        sitemap.link("play", "Play a round")
        return
    widgets.figures(
        {
            "Games": f"{sum(activity.games_by_day.values()):,}",
            "Streak": plural(activity.streak, "day"),
            "Best streak": plural(activity.longest_streak, "day"),
        }
    )
    trend = history.trend(club(), subject.id, only)
    if trend.points:
        st.subheader("Progress", anchor=False)
        charts.progress(trend)
    _games(subject, player, only)
    if bests := history.personal_bests(club(), subject.id):
        st.subheader("Personal bests", anchor=False)
        widgets.table(["Setting", "Rounds", "Best round", "Best word", "Rating"], bests)
    if trend.by_length:
        st.subheader("Words found, by length", anchor=False)
        charts.bars(trend.by_length, "Letters", "% found")
    record = guesses.record_of(club(), subject.id)
    if record.played:
        st.subheader("Guess", anchor=False)
        widgets.paragraph(record.summary, quiet=True)
        charts.bars(record.distribution, "Tries", "Games")
    st.subheader("Activity", anchor=False)
    charts.calendar(activity)


def _choose_filter(subject: Player) -> Filter:
    with st.popover("Filter", icon=":material/filter_list:"):
        mode = st.selectbox("Game", list(Mode), None, str.capitalize, placeholder="All")
        settings = history.settings_played(club(), subject.id)
        setting = st.selectbox(
            "Setting", settings, None, lambda each: each.label, placeholder="All"
        )
        days = SINCE[st.selectbox("Played", list(SINCE))]
        ranked_only = st.toggle("Ranked only")
    since = None if days is None else club().today() - timedelta(days=days)
    return Filter(mode, setting.id if setting else None, ranked_only, since)


def _games(subject: Player, player: Player | None, only: Filter) -> None:
    st.subheader("Games", anchor=False)
    viewer, address = visit.viewer(player), visit.address()
    page_key = f"page {subject.id} {only}"
    page = st.session_state.get(page_key, 0)
    games = list(history.list_games(club(), subject.id, viewer, only, PAGE + 1, page * PAGE))
    rows = {game.id: [game.rack or "–", game.result, game.kind, game.when] for game in games[:PAGE]}
    if not rows:
        widgets.note("No games match the filter.")
    elif picked := widgets.pick_row(["Rack or word", "Score", "Game", "Played"], rows, "games"):
        _open_game(picked, is_own=subject == player)

    def all_games() -> Iterator[Listed]:
        with metered(player, address):
            yield from history.list_games(club(), subject.id, viewer, only)

    with st.container(horizontal=True):
        for label, step, possible in (("Newer", -1, page > 0), ("Older", 1, len(games) > PAGE)):
            if possible:
                st.button(label, on_click=st.session_state.update, args=[{page_key: page + step}])
        widgets.csv_button("Download CSV", "primerack.csv", lambda: (Listed._fields, all_games()))


@st.dialog("Game", width="medium")
def _open_game(game_id: int, is_own: bool) -> None:
    words = st.container()
    if is_own:
        with st.expander("Delete this score"):
            widgets.paragraph(
                "It leaves your history and the boards for good. A rated rack that you delete "
                "counts as lost, and you get no second attempt."
            )
            route = f"scores/{game_id}/delete"
            if widgets.form(f"delete-{game_id}", route, "Delete score", [PIN], danger=True):
                st.rerun()
    with words:
        try:
            game = history.open_game(club(), game_id, visit.viewer(visit.member()))
        except NotFound as error:
            widgets.note(error)
            return
        if game.mode == Mode.RACK:
            widgets.board("replay", f"game-{game_id}", round=payloads.rack_round(game), own=is_own)
        elif game.mode == Mode.GUESS:
            widgets.board("replay", f"game-{game_id}", guess=payloads.guess_game(game))
        else:
            widgets.note(f"Played elsewhere: {tries_for(game.score) or 'X'}/{TRIES}.")
