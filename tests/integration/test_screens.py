"""The Textual screens, driven by Textual's pilot at 80×24."""

import asyncio

import pytest

from data.errors import StorageError
from indexer.api import Query, load_tile_set, search
from trainer.records import coaching, draws, guesses, quiz, rounds
from trainer.records.cards import Kind
from trainer.rules.dealing import Deal
from trainer.rules.duplicate import Duplicate, Table
from trainer.terminal.screens.draw import DrawScreen
from trainer.terminal.screens.guess import GuessScreen
from trainer.terminal.screens.rack import RackScreen
from trainer.terminal.screens.study import DOUBLE_PRESS, StudyScreen
from trainer.terminal.screens.tile_set_menu import TileSetMenu


@pytest.fixture
def backend():
    return "sqlite"


def drive(screen, *steps):
    """A step is keys with spaces between, seconds to wait, or a size. Returns what each showed."""

    async def run():
        shown = []
        async with screen.run_test(size=(80, 24)) as pilot:
            for step in steps:
                if isinstance(step, str):
                    await pilot.press(*step.split())
                elif isinstance(step, tuple):
                    await pilot.resize_terminal(*step)
                else:
                    await asyncio.sleep(step)
                await pilot.pause()
                lines = screen.screen._compositor.render_strips() if screen.screen_stack else []
                shown.append("\n".join(line.text for line in lines))
        return shown

    return asyncio.run(run())


def test_the_rack_round_judges_live_then_shows_its_result(club, ann, lexicon):
    screen = RackScreen(club, lambda: rounds.start(club, ann, lexicon, Deal(rack="robedxx"), 60))
    found, wrong, narrow, _, result, fresh = drive(
        screen, "r o b x backspace e enter", "tab z z enter", (30, 20), (80, 24), "escape", "enter"
    )
    assert "✓ ROBE +6" in found
    assert "Score 6" in found
    assert "ZZ: not on this rack" in wrong
    assert narrow.count("╭") == 7
    assert "R₁O₁B₃E₁ (6)" in result
    assert "Score 0" in fresh


def test_the_round_ends_by_itself_and_a_late_enter_does_not_deal_again(
    club, ann, lexicon, monkeypatch
):
    monkeypatch.setattr("trainer.terminal.screens.rack.QUIET_SECONDS", 60)
    screen = RackScreen(club, lambda: rounds.start(club, ann, lexicon, Deal(), 1))
    first = screen.game.id
    assert "All words" in drive(screen, 1.3, "a t enter")[-1]
    assert (screen.game.id, screen.game.finished) == (first, True)


def test_a_word_that_could_not_be_saved_is_not_shown_as_found(club, ann, lexicon):
    screen = RackScreen(club, lambda: rounds.start(club, ann, lexicon, Deal(rack="robed"), 60))
    with club.db.write() as connection:
        connection.exec_driver_sql("DROP TABLE entries")
    assert "✓" not in drive(screen, "r o b e enter")[0]
    assert isinstance(screen._failure, StorageError)


def test_guess_can_be_read_without_colour(club, ann, lexicon):
    screen = GuessScreen(club, lambda: guesses.start(club, ann, lexicon, answer="elder"), False)
    short, marked, end = drive(screen, "c r enter", "a n e enter", "e l d e r enter")
    assert "Too short" in short
    assert (marked.count("─~─"), "(R)" in marked, "Try 2 of 6" in marked) == (2, True, True)
    assert "Solved in 2: ELDER" in end
    assert "Guess 2/6" in end


def test_eight_letters_fit_and_giving_up_asks_first(club, ann, lexicon):
    screen = GuessScreen(club, lambda: guesses.start(club, ann, lexicon, 8), True)
    asked, end = drive(screen, "escape", "escape")
    assert (asked.count("┌───┐"), "Esc again" in asked, " P " in asked) == (48, True, True)
    assert "The word was" in end


def test_a_duplicate_game_keeps_leftovers_and_can_be_undone_and_resumed(club, lexicon):
    rules = Duplicate(lexicon.tile_set, "seed")
    display = {"points": True, "timer": 200, "lexicon": None}
    game = draws.SavedDraw(club, rules, display, [Table(new=tuple("RETAIN?"))])
    count, words, helped, play, refused, blank, second, redrawn, undone, reset = drive(
        DrawScreen(game, lexicon),
        "ctrl+g", "ctrl+g", "question_mark", "question_mark n tab enter", "z", "question_mark t a",
        "enter", "right enter", "ctrl+z", "ctrl+r",
    )  # fmt: skip
    assert ("bingos" in count, "RETAINS" in count, "RETAINS" in words) == (True, False, True)
    assert "undo the last step" in helped
    assert "3:20" in play
    assert "no Z left" in refused
    assert "› ?TA" in blank
    assert all("Left over: R E I N" in view for view in (second, redrawn))
    assert second == undone != redrawn
    assert "Left over" not in reset
    assert draws.resume(club).steps == game.steps
    assert game.table.moves() == [(1, "RETAIN?", "?TA")]
    assert "RETAIN?  ?TA" in second


def test_the_move_timer_can_be_paused_and_esc_closes_the_help(club, clock, lexicon):
    rules = Duplicate(lexicon.tile_set, "seed")
    game = draws.SavedDraw(club, rules, {"points": False, "timer": 200}, [rules.start()])
    assert "3:20" in drive(DrawScreen(game, lexicon), "f1 escape enter")[0]
    for wait, shown in ((20, "3:00"), (1000, "3:00"), (30, "2:30")):
        clock.advance(wait)
        assert shown in drive(DrawScreen(draws.resume(club), lexicon), "ctrl+p")[0]


def test_without_a_lexicon_the_insight_says_how_to_add_one(club):
    menu = TileSetMenu()
    assert "Ελληνικά" in drive(menu, "g g", "enter")[0]
    rules = Duplicate(load_tile_set(menu.chosen), "seed")
    game = draws.SavedDraw(club, rules, {"points": False, "timer": None}, [rules.start()])
    shown = drive(DrawScreen(game, None), "ctrl+g ctrl+t")[0]
    assert "primerack index WORDLIST -l greek" in shown
    assert "Unseen tiles" in shown


def test_a_second_press_of_enter_does_not_give_a_card_up(club, ann, lexicon, monkeypatch):
    monkeypatch.setattr("trainer.terminal.screens.study.DOUBLE_PRESS", 60)
    coaching.add_words(club, ann, lexicon, search(lexicon, Query(anagram="cat")), Kind.ANAGRAM)
    screen = StudyScreen(club, ann.id, quiz.next_question(club, ann.id, lexicon))
    assert "1 of 2" in drive(screen, "c a t enter enter")[0]


def test_the_quiz_reveals_hooks_and_takes_another_grade(club, ann, lexicon):
    coaching.add_words(club, ann, lexicon, search(lexicon, Query(anagram="cat")), Kind.ANAGRAM)
    screen = StudyScreen(club, ann.id, quiz.next_question(club, ann.id, lexicon))
    half, _, revealed, regraded = drive(screen, "c a t enter", DOUBLE_PRESS, "enter", "4")
    assert "1 of 2" in half
    assert "Again: next in 1 minute" in revealed
    assert "FPT  ACT" in revealed
    assert "Easy: next in" in regraded
