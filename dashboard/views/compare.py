"""Players side by side."""

import streamlit as st

from dashboard import charts, sitemap, visit, widgets
from dashboard.hosting import club
from trainer.records import comparing, players
from trainer.records.players import Player


def show(player: Player | None) -> None:
    st.title("Compare", anchor=False)
    names = [name for name, _ in players.everyone(club())]
    if len(names) < 2:
        widgets.note("Comparing takes two players. Invite a friend to sign in and play.")
        sitemap.link("play", "Play a round")
        return
    first = sorted(names, key=lambda name: not player or name != player.name)[:2]
    chosen = st.multiselect("Players", names, first, max_selections=comparing.MAX_PLAYERS)
    if len(chosen) < 2:
        widgets.note("Choose at least two players.")
        return
    subjects = [players.named(club(), name) for name in chosen]
    found = comparing.compare(club(), subjects, visit.viewer(player))
    st.subheader("On shared racks", anchor=False)
    for duel in found.duels:
        widgets.paragraph(duel.sentence)
    if any(trend.points for trend in found.trends.values()):
        st.subheader("Progress", anchor=False)
        charts.progress_together(found.trends)
    if any(trend.by_length for trend in found.trends.values()):
        st.subheader("Words found, by length", anchor=False)
        charts.lengths_together(found.trends)
    if edges := [edge for edge in found.edges if edge.words]:
        st.subheader("Words to borrow", anchor=False)
        for edge in edges:
            widgets.paragraph(f"{edge.player} finds these, and {edge.opponent} misses them:")
            widgets.chips(edge.words)
