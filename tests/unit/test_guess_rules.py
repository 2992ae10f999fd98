from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from data.errors import UserError
from indexer.tile_files import load_tile_set, tile_set_names
from trainer.rules.guess import Grid, keyboard, mark, read_score, read_share_grid
from trainer.rules.guess_review import best_try, review

WORD = st.text("ABCD", min_size=5, max_size=5).map(tuple)


def grid(answer, *guesses, hard=False):
    return Grid(load_tile_set("english"), tuple(answer), hard, tuple(map(tuple, guesses)))


@pytest.mark.parametrize(
    ("answer", "guess", "marks"),
    [
        ("ELDER", "ERROR", "G---G"),
        ("XEROX", "FEMME", "-G---"),
        ("SHARP", "SHOWS", "GG---"),
        ("ABBEY", "KEBAB", "-YGYY"),
    ],
)
def test_marks(answer, guess, marks):
    assert mark(guess, answer) == marks


@given(WORD, WORD)
def test_each_letter_is_marked_as_often_as_both_words_have_it(guess, answer):
    marks = mark(guess, answer)
    assert [m == "G" for m in marks] == [a == b for a, b in zip(guess, answer, strict=True)]
    shown = Counter(tile for tile, m in zip(guess, marks, strict=True) if m != "-")
    assert shown == Counter(guess) & Counter(answer)


def test_a_key_shows_the_best_colour_it_has_had():
    assert grid("SHARP", "SHOWS", "MOSSY").keys()["S"] == "G"


def test_hard_mode_keeps_greens_and_counts_revealed_copies():
    game = grid("CYNIC", "CECUM", hard=True)
    assert "2 Cs" in game.objection(tuple("CANDY"), bool)
    assert "letter 1 must be C" in game.objection(tuple("OCCUR"), bool)
    assert game.objection(tuple("COMIC"), bool) is None
    assert grid("CYNIC", "CECUM").objection(tuple("CANDY"), bool) is None


def test_a_share_grid_reads_back_as_its_score():
    assert read_share_grid(grid("ELDER", "ERROR", "ELDER").share("Wordle 1,234")) == 2
    assert read_share_grid(grid("ELDER", *["ERROR"] * 6).share("Wordle")) is None
    assert read_share_grid("⬜️🟦⬜️⬜️🟧 🟧🟧🟧🟧🟧") == 2
    assert [read_score(text) for text in ("4", " 3/6* ", "x")] == [4, 3, None]


@pytest.mark.parametrize(
    "text", ["hello", "🟩🟩🟩🟩", "🟩🟩🟩🟩⬛", "Wordle 9 3/6\n🟩🟩🟩🟩🟩", "🟩" * 10]
)
def test_a_grid_that_is_not_one_finished_game_is_refused(text):
    with pytest.raises(UserError):
        read_share_grid(text)


@pytest.mark.parametrize("name", tile_set_names())
def test_the_keyboard_has_every_tile_once(name):
    tile_set = load_tile_set(name)
    assert sorted(key for row in keyboard(tile_set) for key in row) == sorted(tile_set.letters)


@given(st.lists(WORD, min_size=3, max_size=25, unique=True), st.lists(WORD, max_size=10))
def test_the_best_try_is_the_one_a_plain_search_finds(candidates, others):
    def leaves(word):
        sizes = Counter(mark(word, answer) for answer in candidates).values()
        return sum(size * size for size in sizes) / len(candidates)

    best, expected = best_try(candidates, others)
    assert expected == leaves(best) == min(map(leaves, candidates + others))


def test_a_review_counts_the_candidates_each_try_left():
    words = [tuple(word) for word in ("ELDER", "EAGER", "EMBER", "CRANE")]
    steps = review(grid("ELDER", "ERROR", "ELDER"), words, words)
    assert [(step.before, step.after) for step in steps] == [(4, 3), (3, 1)]
