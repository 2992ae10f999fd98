"""Where a player's points go, and racks that teach."""

import streamlit as st

from dashboard import charts, sitemap, visit, widgets
from dashboard.hosting import club
from dashboard.views.account import ask_to_sign_in
from trainer.records import coaching
from trainer.records.players import Player


def show(player: Player | None) -> None:
    st.title("Coach", anchor=False)
    if player is None:
        ask_to_sign_in("The coach learns from the words you miss. Sign in, and play five rounds.")
        return
    lexicon = visit.choose_lexicon(player)
    found = coaching.diagnosis(club(), player, lexicon)
    for sentence in found.sentences():
        widgets.paragraph(sentence)
    if not found.learn:
        sitemap.link("play", "Play a round")
    else:
        st.subheader("Learn these next", anchor=False)
        definitions = lexicon.definitions(found.learn)
        widgets.table(["Word", "Meaning"], ([word, definitions.get(word)] for word in found.learn))
        sitemap.link("study", "Study them")
    columns = [*st.columns(2), *st.columns(2)]
    for column, (title, slices) in zip(columns, found.charts().items(), strict=False):
        with column:
            st.subheader(title, anchor=False)
            label = title.split()[-1].capitalize()
            charts.bars({part.label: part.lost for part in slices}, label, "Points missed")
