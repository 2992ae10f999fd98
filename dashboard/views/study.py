"""The study quiz, coached rounds, and filling the deck."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import streamlit as st

from dashboard import charts, visit, widgets
from dashboard.hosting import club
from dashboard.views import play
from dashboard.views.account import ask_to_sign_in
from dashboard.views.words import search_form
from data.errors import UserError
from indexer.lexicon import Lexicon
from indexer.search import Query, search
from indexer.tiles import MAX_RACK
from indexer.word_lists import ReadOptions, read_word_list
from indexer.wording import plural
from trainer.records import cardbox, cards, coaching, players
from trainer.records.cards import Deck, Kind
from trainer.records.players import Player

MAX_WORDS_AT_ONCE = 50_000
MAX_UPLOADED_TEXT = 20 * 2**20


def show(player: Player | None) -> None:
    st.title("Study", anchor=False)
    if player is None:
        ask_to_sign_in("Your best misses become cards that come back until you know them.")
        return
    lexicon = visit.choose_lexicon(player)
    coaching.add_misses(club(), player, lexicon)
    parts = {"Quiz": _quiz, "Coached": _coached, "Forecast": _forecast, "Add, export": _add}
    part = st.segmented_control(
        "Part", list(parts), default="Quiz", required=True, label_visibility="collapsed"
    )
    parts[part](player, lexicon)


def _quiz(player: Player, lexicon: Lexicon) -> None:
    quiz = st.container()
    with (
        st.expander("Choose which cards"),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        focus = {
            "kind": st.selectbox(
                "Kind", list(Kind), None, str.capitalize, placeholder="Any", width=150
            ),
            "length": st.selectbox(
                "Length", sorted(lexicon.groups_by_length), None, placeholder="Any", width=150
            ),
            "new": st.toggle("New cards only"),
        }
    with quiz:
        request = {"lexicon": lexicon.name, **focus}
        widgets.board("study", f"quiz {[*request.values()]}", request=request)


def _coached(player: Player, lexicon: Lexicon) -> None:
    widgets.board(
        "play",
        f"coached-{lexicon.name}",
        start=play.settings(player) | {"kind": "coached", "lexicon": lexicon.name},
        title="A rack that teaches",
        about="It holds words that you are due to review, and finding one counts. Unranked.",
    )


def _forecast(player: Player, lexicon: Lexicon) -> None:
    outlook = cards.outlook(club(), Deck(player.id, lexicon.name))
    widgets.figures({"Due now": outlook.due, "New": outlook.new, "All cards": outlook.total})
    charts.bars(
        {f"{day:%a %d}": count for day, count in outlook.forecast.items()}, "Day", "Reviews"
    )
    current = coaching.daily_limit(player)
    limit = st.number_input("Misses that become cards each day", 0, 1000, current, width=260)
    if limit != current:
        players.remember(club(), player, daily_cards=limit)


def _add(player: Player, lexicon: Lexicon) -> None:
    visit.refuse_during_ranked_game(player)
    kind = (
        Kind.HOOKS if st.toggle("Quiz their hooks, in place of their alphagrams") else Kind.ANAGRAM
    )
    from_search, from_file, zyzzyva = st.tabs(["From a search", "From a word file", "Zyzzyva"])
    with from_search, widgets.errors_in_place():
        if query := search_form("Add these cards", length="7", most_probable=500):
            with visit.costly():
                _add_matches(player, lexicon, query, kind)
    with from_file, widgets.errors_in_place(), _upload("Words or alphagrams, one a line") as path:
        if path:
            options = ReadOptions(longest=MAX_RACK, max_bytes=MAX_UPLOADED_TEXT)
            listed = read_word_list(path, lexicon.tile_set, options)
            known, unknown = coaching.words_meant(lexicon, listed)
            _add_matches(player, lexicon, Query(among=known), kind)
            if skipped := len(unknown) + listed.skipped.total():
                widgets.note(f"Skipped {plural(skipped, 'line')} with no word of {lexicon.name}.")
    with zyzzyva, widgets.errors_in_place():
        with _upload("Your cardbox, Anagrams.db") as path:
            if path:
                done = cardbox.import_cardbox(club(), player.id, lexicon, path)
                for line in (done.summary, *done.skipped_lines):
                    widgets.note(line)
        deck = Deck(player.id, lexicon.name)
        st.download_button("Download your cardbox", lambda: _export(deck), "Anagrams.db")


def _add_matches(player: Player, lexicon: Lexicon, query: Query, kind: Kind) -> None:
    matches = list(islice(search(lexicon, query), MAX_WORDS_AT_ONCE + 1))
    if len(matches) > MAX_WORDS_AT_ONCE:
        raise UserError(f"That is more than {MAX_WORDS_AT_ONCE:,} words; narrow it down.")
    added, had = coaching.add_words(club(), player, lexicon, matches, kind)
    widgets.note(f"Added {plural(added, 'card')}." + f" You had {had:,} already." * bool(had))


@contextmanager
def _upload(label: str) -> Iterator[Path | None]:
    """The file that has just been sent, on disk. Messages call it "the file"."""
    with st.form(label, clear_on_submit=True, border=False):
        file = st.file_uploader(label)
        sent = st.form_submit_button("Add its cards", type="primary")
    if not (file and sent):
        yield None
        return
    with visit.costly(), TemporaryDirectory() as folder:
        path = Path(folder) / "upload"
        path.write_bytes(file.getvalue())
        try:
            yield path
        except UserError as error:
            raise type(error)(str(error).replace(str(path), "the file")) from None


def _export(deck: Deck) -> bytes:
    with TemporaryDirectory() as folder:
        cardbox.export_cardbox(club(), deck, Path(folder) / "Anagrams.db")
        return (Path(folder) / "Anagrams.db").read_bytes()
