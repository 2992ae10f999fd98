import json
import time
from collections import Counter
from itertools import permutations

import pytest

from indexer.api import UserError, index_file, open_lexicon
from tests.support.scripted import enter
from trainer.records import accounts, rounds
from trainer.records.finishing import finish
from trainer.records.games import ORGANISER
from trainer.records.history import list_games
from trainer.records.results import result_of
from trainer.rules.bag import Requirement
from trainer.rules.dealing import Deal, deal


def test_a_piped_round_is_judged_scored_and_recorded(cli):
    typed = "robed\nBore\n\nbore\nrobo\nbdr\n"
    dealt, end = cli.json("play", "--player", "ann", "--rack", "robedxx", stdin=typed)
    assert dealt == {"rack": "ROBEDXX", "seconds": 20}
    assert (end["score"], end["valid"], end["invalid"]) == (14, ["ROBED", "BORE"], ["ROBO", "BDR"])
    assert (end["best"], end["ranked"]) == ("BOXED", False)
    (answers,) = cli.json("words", "robedxx")
    assert end["possible"] == sum(each["points"] for each in answers["words"])
    assert {*end["valid"], *end["missed"]} == {each["word"] for each in answers["words"]}
    (line,) = cli.json("history", "--player", "ANN")
    assert (line["id"], line["mode"], line["rack"], line["score"]) == (
        end["id"],
        "rack",
        "ROBEDXX",
        14,
    )
    (kept,) = cli.json("history", "--game", end["id"])
    verdicts = [entry["verdict"] for entry in kept["entries"]]
    assert verdicts == ["valid", "valid", "already found", "not on this rack", "not a word"]
    assert cli.json("leaderboard") == []


def test_the_plain_result_shows_reasons_and_subscripts(cli):
    shown = cli.run("play", "--rack", "robedxx", stdin="robed\nqi\nbdr\n\x1b[2J\n").stdout
    for part in ("R₁O₁B₃E₁D₂ (8)", "QI: not on this rack", "BDR: not a word", "Score 8 of"):
        assert part in shown
    assert "\x1b" not in shown
    assert max(map(len, shown.splitlines())) <= 80


def test_a_round_ends_by_itself_while_its_input_is_still_open(cli):
    with cli.start("play", "--time", 1, "--rack", "robed", "--json") as process:
        process.stdout.readline()
        dealt = time.monotonic()
        print("robe", file=process.stdin, flush=True)
        end = json.loads(process.stdout.readline())
        assert time.monotonic() - dealt > 0.8
        assert (end["valid"], process.wait(30)) == (["ROBE"], 0)


def test_the_terminals_own_clock_decides_whatever_the_wall_clock_does(club, ann, lexicon, clock):
    game = rounds.start(club, ann, lexicon, Deal(rack="robed"))
    clock.advance(-3600)
    _, judged = rounds.enter(club, game, [("robe", 19.9), ("bore", 20.1)])
    assert [entry.verdict for entry in judged] == ["valid", "too late"]


def test_a_browsers_word_has_two_seconds_to_arrive_and_counts_once(club, ann, lexicon, clock):
    game = rounds.start(club, ann, lexicon, Deal(rack="robed"))
    clock.advance(21.5)
    rounds.receive(club, game.id, ann.id, [(1, "robe")])
    clock.advance(1)
    game, judged = rounds.receive(club, game.id, ann.id, [(1, "robe"), (2, "bore")])
    assert [entry.verdict for entry in judged] == ["valid", "too late"]
    assert (game.score, game.entered) == (6, 1)


def test_pasting_every_permutation_cannot_win(club, ann, lexicon):
    game = rounds.start(club, ann, lexicon, Deal(rack="retains"))
    every = ["".join(p) for n in (2, 3, 4, 5) for p in permutations("RETAINS", n)]
    game, _ = rounds.receive(club, game.id, ann.id, list(enumerate(every)))
    assert game.entered < 60
    assert game.score < game.puzzle.possible / 20


def test_a_round_that_is_walked_away_from_is_recorded_as_it_stood(club, ann, lexicon, clock):
    game = rounds.start(club, ann, lexicon, Deal())
    word, points = next(iter(game.puzzle.answers.items()))
    rounds.receive(club, game.id, ann.id, [(1, word)])
    assert list(list_games(club, ann.id, ORGANISER)) == []
    clock.advance(23)
    assert [(x.score, x.ranked) for x in list_games(club, ann.id, ORGANISER)] == [(points, True)]


def test_only_its_own_player_can_touch_a_round(club, ann, bob, lexicon):
    game = rounds.start(club, ann, lexicon, Deal())
    with pytest.raises(UserError, match="no such game"):
        rounds.receive(club, game.id, bob.id, [(1, "at")])
    with pytest.raises(UserError, match="no such game"):
        finish(club, game.id, bob.id)


def test_practice_options_shape_the_rack_and_unrank_the_round(club, ann, lexicon):
    guest, _ = accounts.admit_guest(club)
    assert not rounds.start(club, guest, lexicon, Deal()).ranked
    for size in (2, 7, 15):
        game = rounds.start(club, ann, lexicon, Deal(size, blanks=1, bingo=True))
        assert (game.ranked, game.puzzle.rack.count("?")) == (False, 1)
        assert size in map(len, game.puzzle.answers)
    rack = rounds.start(club, ann, lexicon, Deal(requirement=Requirement(4, 3, 1))).puzzle.rack
    assert list(Counter(tile for tile in rack if tile in "AEIOU").values()) == [1] * 4


def test_common_only_leaves_rare_words_out(club, ann, word_file):
    index_file(club.db, word_file("tea\ntae\neat\n"), "own")
    game = rounds.start(club, ann, open_lexicon(club.db, "own"), Deal(rack="tea", common_only=True))
    result = result_of(club, enter(club, game, ["tae", "tea"]))
    assert (result.valid, result.missed, result.invalid) == (
        ["TEA"],
        ["EAT"],
        {"TAE": "not a common word"},
    )


def test_dealing_finds_words_or_says_why_not(club, lexicon, word_file):
    assert all(len(deal(lexicon, Deal(), club.rng).answers) >= 25 for _ in range(20))
    index_file(club.db, word_file("jukebox\npizzazz\n"), "tiny")
    tiny = open_lexicon(club.db, "tiny")
    assert list(deal(tiny, Deal(), club.rng).answers) == ["JUKEBOX"]
    with pytest.raises(UserError, match="No word of tiny"):
        deal(tiny, Deal(5), club.rng)


def test_a_rack_seen_before_is_never_ranked_again(club, ann, word_file):
    index_file(club.db, word_file("jukebox\n"), "tiny")
    tiny = open_lexicon(club.db, "tiny")
    assert [rounds.start(club, ann, tiny, Deal()).ranked for _ in range(2)] == [True, False]


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ("--tiles 16", "2<=x<=15"),
        ("--time soon", "not a valid integer"),
        ("--rack ab3", "no tile for 3"),
        ("--daily --bingo", "Choose one"),
        ("--vowels 5 --consonants 3", "do not fit"),
    ],
)
def test_a_mistake_gets_one_line(full, args, message):
    assert message in full.refusal("play", *args.split())


def test_the_best_words_missed_go_by_points_and_leave_out_offensive_ones(club, ann, word_file):
    words = "pow\nprow\ta bow\npower\nwore\thad on\nwop\tan offensive word\nore\trock\nor\nre\n"
    index_file(club.db, word_file(words), "some")
    game = rounds.start(club, ann, open_lexicon(club.db, "some"), Deal(rack="POWER"))
    assert result_of(club, enter(club, game, ["pow"])).best_missed == [
        "POWER",
        "PROW",
        "WORE",
        "ORE",
        "OR",
    ]
