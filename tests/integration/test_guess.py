import pytest

from data import bundled
from data.errors import UserError
from indexer.api import index_file, open_lexicon
from trainer.records import guesses
from trainer.rules.guess import puzzle_named


def test_a_piped_game_marks_guesses_and_charges_nothing_for_bad_ones(cli):
    *tries, end = cli.json("guess", "--answer", "elder", stdin="error\ncat\nzzzzz\nElder\nextra\n")
    assert tries == [
        {"guess": "ERROR", "marks": "G---G"},
        {"guess": "CAT", "error": "Too short: the word has 5 letters"},
        {"guess": "ZZZZZ", "error": "Not in the word list"},
        {"guess": "ELDER", "marks": "GGGGG"},
    ]
    assert (end["won"], end["guesses"], end["answer"], end["ranked"]) == (True, 2, "ELDER", False)
    assert cli.json("leaderboard", "--board", "guess") == []


def test_walking_away_from_a_ranked_game_is_a_loss(cli):
    (end,) = cli.json("guess", "--player", "ann", "--length", 8)
    assert (end["won"], end["ranked"], len(end["answer"])) == (False, True, 8)
    assert end["answer"] in bundled.secret_words()
    (line,) = cli.json("leaderboard", "--board", "guess", "--length", 8)
    assert (line["player"], line["score"], line["games"]) == ("ann", 0, 1)


def test_streaks_and_tries_count_abandoned_games_as_losses(club, ann, lexicon):
    def play(wrong):
        game = guesses.start(club, ann, lexicon)
        for word in [*["boxes"] * wrong, "".join(game.grid.answer)][:6]:
            game = guesses.submit(club, game.id, ann.id, word)
        return game

    assert [play(wrong).score for wrong in (0, 2, 6)] == [6, 4, 0]
    play(2)
    guesses.start(club, ann, lexicon)
    play(5)
    record = guesses.record_of(club, ann.id)
    assert record.distribution == {"1": 1, "2": 0, "3": 2, "4": 0, "5": 0, "6": 1, "X": 2}
    assert (record.streak, record.longest_streak) == (1, 2)


def test_a_try_sent_twice_costs_one(club, ann, lexicon):
    game = guesses.start(club, ann, lexicon, answer="elder")
    for _ in range(2):
        game = guesses.submit(club, game.id, ann.id, "error", number=77)
    assert game.found == ["ERROR"]


def test_length_is_counted_in_tiles(club, ann, word_file):
    index_file(club.db, word_file("chorro\ncarro\ncoche\nperros\n"), "es", "spanish")
    game = guesses.start(club, ann, open_lexicon(club.db, "es"), answer="chorro")
    assert guesses.submit(club, game.id, ann.id, "carro").grid.rows[0][1] == "--GG"
    with pytest.raises(guesses.Refused, match="Too long"):
        guesses.submit(club, game.id, ann.id, "perros")


def test_a_numbered_wordle_is_logged_once(club, ann, bob):
    names = {
        puzzle_named(f"Wordle {number} 3/6*") for number in ("2,024", "2.024", "2 024", "2024")
    }
    assert (names, puzzle_named("🟩🟩🟩🟩🟩")) == ({"Wordle 2024"}, "")
    for player, puzzle in ((ann, "Wordle 2024"), (bob, "Wordle 2024"), (ann, ""), (ann, "")):
        guesses.report(club, player, 3, puzzle)
    with pytest.raises(UserError, match="logged Wordle 2024 already"):
        guesses.report(club, ann, 2, "Wordle 2024")
