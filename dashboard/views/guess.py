"""Guess, and the form for a Wordle played elsewhere."""

import streamlit as st

from dashboard import payloads, visit, widgets
from dashboard.hosting import club, lexicon_names
from dashboard.views.account import NAME, PIN
from indexer.catalogue import open_lexicon
from trainer.records.players import Player
from trainer.rules.guess import DEFAULT_LENGTH, LENGTHS, TRIES


def mount(key: str, names: list[str], **data: object) -> None:
    alphabets = {name: payloads.alphabet(open_lexicon(club().db, name).tile_set) for name in names}
    widgets.board("guess", key, alphabets=alphabets, tries=TRIES, **data)


def show(player: Player | None) -> None:
    start = {"lexicon": visit.usual_lexicon(player), "length": DEFAULT_LENGTH}
    mount("guess", lexicon_names(), start=start, lengths=list(LENGTHS))
    with st.expander("Log a Wordle that you played elsewhere"):
        fields = [
            NAME | {"value": player.name if player else ""},
            PIN,
            {"name": "score", "label": "Score: 1 to 6 tries, or X"},
            {"name": "grid", "label": "Or paste the share grid", "type": "textarea"},
        ]
        widgets.form("report", "self-reported", "Log it", fields)
