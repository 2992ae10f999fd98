"""The finder, word information and search."""

from itertools import islice
from typing import Any

import streamlit as st

from dashboard import visit, widgets
from dashboard.hosting import club, lexicon_names
from data.errors import UserError
from indexer.catalogue import open_lexicon
from indexer.lexicon import Lexicon
from indexer.search import Query, Span, described, search
from indexer.tiles import BLANK
from indexer.wording import plural
from trainer.records.players import Player

SHOWN = 500
MAX_BLANKS = 3
TEXTS = {
    "pattern": ("Pattern", "Q[^U]*"),
    "anagram": ("Anagram of", "AEINRS?"),
    "subanagram": ("Made from", "RETAINS"),
    "includes": ("Includes", "JZ"),
    "excludes": ("Excludes", "AEIOU"),
    "front_hook": ("Front hook", "S, or ? for any"),
    "back_hook": ("Back hook", "Y, or ? for any"),
    "definition": ("Definition has", "bird"),
}
SPANS = {
    "length": ("Length", "7-8"),
    "probability": ("Probability rank", "1-500"),
    "points": ("Points", "20-"),
    "vowels": ("Vowels", "5"),
    "anagrams": ("Anagrams", "2-"),
    "distinct": ("Different letters", "3"),
}


def show(player: Player | None) -> None:
    st.title("Words", anchor=False)
    visit.refuse_during_ranked_game(player)
    lexicon = visit.choose_lexicon(player)
    parts = {"Finder": _finder, "Word": _information, "Judge": _judge, "Search": _search}
    part = st.segmented_control(
        "Part", list(parts), default="Finder", required=True, label_visibility="collapsed"
    )
    parts[part](lexicon)


def _limit_blanks(rack: str) -> None:
    if rack.count(BLANK) > MAX_BLANKS:
        raise UserError(f"Use up to {MAX_BLANKS} blanks here; a pattern takes any number of ?.")


def _finder(lexicon: Lexicon) -> None:
    rack = st.text_input("Your tiles, with ? for a blank", placeholder="AEINRS?", max_chars=60)
    exact = st.toggle("Only words that use every tile")
    if not rack.strip():
        return
    _limit_blanks(rack)
    with visit.costly():
        found = lexicon.words(rack, exact)
    more = f"; these are the best {SHOWN}" * (len(found) > SHOWN)
    widgets.paragraph(plural(len(found), "word") + more, quiet=True)
    definitions = lexicon.definitions(word for word, _ in found[:SHOWN])
    rows = ([word, points, definitions.get(word)] for word, points in found[:SHOWN])
    widgets.table(["Word", "Points", "Definition"], rows)


def _information(lexicon: Lexicon) -> None:
    if text := st.text_input("Word", placeholder="retains", max_chars=60).strip():
        found = lexicon.info(text)
        verdict = f"is valid, for {found.points} points" if found.valid else "is not a word"
        widgets.note(f"{found.word} {verdict}.", "good" if found.valid else "error")
        widgets.table(["", ""], found.facts().items())


def _judge(lexicon: Lexicon) -> None:
    play = st.text_input("All the words of a play", placeholder="qi za", max_chars=200)
    if words := play.replace(",", " ").split():
        valid = lexicon.judge(words)
        verdict = "valid" if valid else "NOT valid"
        widgets.note(f"The play is {verdict} in {lexicon.name}.", "good" if valid else "error")


def search_form(button: str, length: str = "", most_probable: int | None = None) -> Query | None:
    """The query, once the button has been pressed."""
    values: dict[str, Any] = {}

    def ask(name: str, value: str = "") -> None:
        label, example = (TEXTS | SPANS)[name]
        typed = st.text_input(label, value, 100, placeholder=f"e.g. {example}", width=150)
        values[name] = typed.strip() or None

    with st.form("search", border=False):
        with st.container(horizontal=True):
            ask("pattern")
            ask("length", length)
            ask("includes")
            most = st.number_input("Most probable", 1, 10**6, most_probable, width=150)
        with st.expander("More conditions"), st.container(horizontal=True):
            for name in [name for name in TEXTS | SPANS if name not in values]:
                ask(name)
            others = {
                name: st.selectbox(label, lexicon_names(), None, placeholder="Any", width=150)
                for name, label in (("in_lexicon", "Also in"), ("not_in_lexicon", "Not in"))
            }
            common = st.toggle("Common words only")
        if not st.form_submit_button(button, type="primary"):
            return None
    _limit_blanks(f"{values['anagram']}{values['subanagram']}")
    values |= {name: Span.parse(values[name]) for name in SPANS if values[name]}
    values |= {name: open_lexicon(club().db, other) for name, other in others.items() if other}
    return Query(**values, most_probable=most, common=common)


def _search(lexicon: Lexicon) -> None:
    if (query := search_form("Search")) is None:
        return
    with visit.costly():
        found = list(described(lexicon, islice(search(lexicon, query), SHOWN + 1)))
    count = f"The first {SHOWN} words" if len(found) > SHOWN else plural(len(found), "word")
    widgets.paragraph(count, quiet=True)
    rows = (
        [
            each["word"],
            each["points"],
            each["probability_rank"],
            " ".join(each["front_hooks"]),
            " ".join(each["back_hooks"]),
            each["definition"],
        ]
        for each in found[:SHOWN]
    )
    widgets.table(["Word", "Points", "Rank", "Front", "Back", "Definition"], rows)
