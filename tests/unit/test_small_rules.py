import io
import time
from datetime import date
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dashboard import fair_share
from data import bundled
from data.errors import SlowDown, UserError
from indexer.spreadsheets import write_csv
from indexer.tile_files import load_tile_set
from trainer.rules.boards import matchpoints, ranks
from trainer.rules.days import day_streaks, end_of, period_start, win_streaks
from trainer.rules.names import check_new_pin, clean_name, name_key
from trainer.rules.rack_round import Puzzle, Verdict
from trainer.rules.scheduling import Grade, Memory, grade_answer, reschedule


@given(st.lists(st.integers(0, 5), min_size=2, max_size=12))
def test_matchpoints_are_the_share_of_others_beaten(scores):
    beaten = [sum((mine > x) + (mine == x) / 2 for x in scores) - 0.5 for mine in scores]
    assert matchpoints(scores) == pytest.approx([count / (len(scores) - 1) for count in beaten])


def test_deleted_rounds_score_nothing_and_a_lone_round_is_not_rated():
    assert matchpoints([None, None, 0]) == [0, 0, 1]
    assert matchpoints([9]) == [None]


def test_equal_scores_share_a_rank():
    assert ranks([9, 9, 4, 1, 1]) == [1, 1, 3, 4, 4]


def test_a_blank_scores_nothing_and_separate_tiles_do_not_make_a_long_one():
    puzzle = Puzzle(load_tile_set("english"), tuple("ROBE?"), {"ROBED": 6})
    assert puzzle.scored("ROBED") == "R₁O₁B₃E₁D₀ (6)"
    assert puzzle.judge("robez", [])[1] == Verdict.NOT_A_WORD
    assert puzzle.judge("robzz", [])[1] == puzzle.judge("rob?", [])[1] == Verdict.NOT_ON_RACK
    assert (
        Puzzle(load_tile_set("spanish"), tuple("OCHO"), {}).judge("ocho", [])[1]
        == Verdict.NOT_ON_RACK
    )


def test_days_and_streaks():
    days = [date(2027, 3, n) for n in (1, 2, 3, 8, 9)]
    assert day_streaks(days, date(2027, 3, 10)) == (2, 3)
    assert day_streaks(days, date(2027, 3, 11)) == (0, 3)
    assert win_streaks([True, True, False, True]) == (1, 2)
    assert period_start("week", date(2027, 1, 2)) == date(2026, 12, 28)
    paris = ZoneInfo("Europe/Paris")
    assert end_of(date(2027, 3, 28), paris) - end_of(date(2027, 3, 27), paris) == 23 * 3600


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Zoë", "ZOE\u0308"),
        ("Straße", "STRASSE"),
        ("ann", "ａｎｎ"),
        ("a b", " A  B "),
        ("ann", "a\u200dnn"),
        ("ΟΔΟΣ", "οδος"),
    ],
)
def test_names_that_look_alike_are_one_name(one, other):
    assert name_key(clean_name(one)) == name_key(clean_name(other))


@pytest.mark.parametrize("name", ["", "  ", "\u3164", "a\x1b[2J", "a\u202eb", "x" * 33, "\ud800"])
def test_unusable_names_are_refused(name):
    with pytest.raises(UserError):
        clean_name(name)


def test_a_pin_is_four_digits_or_a_longer_passphrase():
    assert check_new_pin("0042\n") == "0042"
    assert check_new_pin("tea and toast") == "tea and toast"
    for weak in ("123", "abcd", ""):
        with pytest.raises(UserError):
            check_new_pin(weak)


def test_no_cell_of_a_csv_is_a_formula():
    text = io.StringIO()
    write_csv(text, "abcde", [["=1+1", " @x", "a;=b", -3, ["+A", "B"]]])
    assert text.getvalue().splitlines()[1] == "'=1+1,' @x,a;'=b,-3,'+A B"


def test_grades_follow_correctness_and_time():
    answers = [(1, 0, 1), (2, 1, 1), (2, 0, 60), (2, 0, 15), (2, 0, 4)]
    grades = [grade_answer(2, found, wrong, seconds, 7) for found, wrong, seconds in answers]
    assert grades == [Grade.AGAIN, Grade.HARD, Grade.HARD, Grade.GOOD, Grade.EASY]


def test_a_better_grade_brings_a_card_back_later():
    known = Memory.from_box(3, due=1e9, now=1e9)
    dues = [reschedule(known, grade, 1e9)[1] for grade in Grade]
    assert dues == sorted(set(dues))
    assert [Memory.from_box(box, 0, 0).box for box in range(11)] == list(range(11))


def test_the_bundled_data_is_fit_for_play():
    definitions, secrets = bundled.definitions(), set(bundled.secret_words())
    assert definitions["IS"].startswith("form of BE")
    assert definitions["CATS"].startswith("plural of CAT: feline")
    assert {"CRANE", "ELDER"} <= secrets <= bundled.common_words()
    assert not secrets & {"CRANES", "BAKED", "YEARS", "WROTE", "WOMEN", "WHORE"}


def test_a_visitor_over_their_share_of_the_server_is_refused_and_others_are_not(monkeypatch):
    monkeypatch.setattr(fair_share, "BURST_SECONDS", 0.01)
    with fair_share.metered(None, "greedy"):
        until = time.thread_time() + 0.2
        while time.thread_time() < until:
            pass
    with pytest.raises(SlowDown), fair_share.metered(None, "greedy"):
        pass
    with fair_share.metered(None, "modest"):
        pass
