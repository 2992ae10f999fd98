from collections import Counter
from math import prod
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from data import bundled
from indexer import hashing
from indexer.api import Database, ReadOptions, UserError, index_file, load_tile_set, open_lexicon
from indexer.building import remove_lexicon
from indexer.catalogue import list_lexicons
from indexer.probability import combinations
from indexer.tile_files import tile_set_names
from tests.support.programs import Command
from tests.support.scripted import play_best
from trainer.records.games import ORGANISER
from trainer.records.history import list_games, open_game
from trainer.records.results import result_of


def by_counting(tile_set, words, rack, exact=False):
    """The oracle: count each word's letters against the rack's."""
    held, found = Counter(rack), []
    for word, letters in words.items():
        if len(letters) <= len(rack) and (not exact or len(letters) == len(rack)):
            wanted = Counter(letters)
            if (wanted - held).total() <= held["?"]:
                found.append(
                    (word, sum(tile_set.points[t] * n for t, n in (wanted & held).items()))
                )
    return sorted(found, key=lambda pair: (-pair[1], [tile_set.order[t] for t in words[pair[0]]]))


def invented(tile_set, rng, count):
    """Words of every length, rare tiles included, with anagrams and hooks among them."""
    words = []
    for _ in range(count):
        word = rng.choices(tile_set.letters, k=rng.choice([2, 2, 3, 3, 4, 5, 7, 12, 15, 20]))
        words += [word, word[::-1], [rng.choice(tile_set.letters), *word]]
    spelt = {"".join(word): tile_set.split("".join(word)) for word in words}
    return {word: tiles for word, tiles in spelt.items() if len(tiles) > 1}


def test_words_agrees_with_counting_letters(lexicon):
    words = {word: word for word in bundled.common_words()}

    @settings(max_examples=20, suppress_health_check=list(HealthCheck))
    @given(
        st.lists(st.sampled_from([*lexicon.tile_set.bag(), *"????"]), min_size=1, max_size=15),
        st.booleans(),
    )
    def check(rack, exact):
        assert lexicon.words("".join(rack), exact) == by_counting(
            lexicon.tile_set, words, rack, exact
        )

    check()


@pytest.mark.parametrize("name", tile_set_names())
def test_every_way_of_finding_words_is_exact_in_every_alphabet(
    name, tmp_path, word_file, monkeypatch
):
    tile_set, rng = load_tile_set(name), Random(name)
    words = invented(tile_set, rng, 120)
    racks = []
    for tiles in rng.sample(list(words.values()), 14):
        blanks = min(len(tiles), rng.choice([0, 0, 0, 1, 2, 6]))
        racks.append(
            (*tiles[blanks:], *"?" * blanks, *rng.choices(tile_set.letters, k=len(tiles) < 9))
        )
    with Database(tmp_path / "club.db") as db:
        index_file(db, word_file("\n".join(words)), "x", name, options=ReadOptions(longest=21))
        lexicon = open_lexicon(db, "x")
        lexicon.finder.may_load = False
        for way, cost in [
            ("STORED_PROBE", 0.1),
            ("STORED_PROBE", 10**9),
            ("LOADED_PROBE", 0.1),
            ("LOADED_PROBE", 10**9),
        ]:
            monkeypatch.setattr(f"indexer.finder.{way}", cost)
            if way == "LOADED_PROBE":
                lexicon.finder.load(21)
            for rack in racks:
                for exact in (False, True):
                    assert lexicon.words(rack, exact) == by_counting(tile_set, words, rack, exact)


def test_hashes_that_share_their_stored_bits_are_kept_apart(empty, word_file, monkeypatch):
    monkeypatch.setattr(hashing, "LOW_BITS", 4)
    monkeypatch.setattr(hashing, "LOW", 15)
    monkeypatch.setattr("indexer.finder.STORED_PROBE", 0.01)
    tile_set = load_tile_set("english")
    words = {w: t for w, t in invented(tile_set, Random(2), 200).items() if len(t) < 8}
    with Database(empty) as db:
        index_file(db, word_file("\n".join(words)), "x")
        lexicon = open_lexicon(db, "x")
        for word, tiles in list(words.items())[:40]:
            assert lexicon.words(word) == by_counting(tile_set, words, tiles)
            twins = {other for other in words if sorted(other) == sorted(word)}
            assert {word, *lexicon.info(word).anagrams} == twins


def test_a_word_whose_hash_outgrows_64_bits_is_found(lexicon):
    assert prod(lexicon.finder.hasher.primes[t] for t in "PSYCHOLOGICALLY") > 2**64
    assert lexicon.words("psychologically", exact=True) == [("PSYCHOLOGICALLY", 31)]
    assert lexicon.words("psychologicallz", exact=True) == []


@pytest.mark.parametrize("name", ["english", "welsh", "portuguese"])
def test_hooks_and_probability_ranks_agree_with_plain_counting(name, empty, word_file):
    tile_set = load_tile_set(name)
    words = {w: t for w, t in invented(tile_set, Random(1), 250).items() if len(t) < 6}
    spelt = set(words.values())
    alphagrams = sorted(
        {tile_set.arrange(tiles) for tiles in spelt},
        key=lambda a: (-combinations(tile_set, a), [tile_set.order[t] for t in a]),
    )
    with Database(empty) as db:
        index_file(db, word_file("\n".join(words)), "x", name)
        for word, tiles in words.items():
            info = open_lexicon(db, "x").info(word)
            assert info.front_hooks == [x for x in tile_set.letters if (x, *tiles) in spelt]
            assert info.back_hooks == [x for x in tile_set.letters if (*tiles, x) in spelt]
            peers = [each for each in alphagrams if len(each) == len(tiles)]
            assert info.probability_rank == peers.index(tile_set.arrange(tiles)) + 1


def test_separate_tiles_do_not_spell_a_long_one(cli, word_file):
    cli.run("index", word_file("ocho\nchorro\n"), "-l", "spanish", "--name", "es")
    long, apart, blank = cli.json("words", "ocho", "o,c,h,o", "oo?", "--lexicon", "es")
    assert long["words"] == [{"word": "OCHO", "points": 7}]
    assert apart == {"rack": "O,C,H,O", "words": []}
    assert blank["words"] == [{"word": "OCHO", "points": 2}]


def test_a_long_lived_process_moves_to_memory_by_itself(lexicon):
    first = lexicon.words("AEINR??")
    for _ in range(150):
        assert lexicon.words("AEINR??") == first
    assert lexicon.finder._loaded is not None


def test_replacing_or_removing_a_lexicon_keeps_history(club, ann, lexicon, word_file, common_list):
    game = play_best(club, ann, lexicon, 3)
    with pytest.raises(UserError, match="--replace"):
        index_file(club.db, word_file("ox\nyak\n"), "english")
    index_file(club.db, word_file("ox\nyak\n"), "english", replace=True)
    assert open_lexicon(club.db).words("OXYAK") == [("YAK", 10), ("OX", 9)]
    with pytest.raises(UserError, match="just replaced"):
        lexicon.words("OXYAK")
    remove_lexicon(club.db, "english")
    assert club.db.fetch("SELECT count(*) FROM word_groups", ()) == [(0,)]
    assert [each.score for each in list_games(club, ann.id, ORGANISER)] == [game.score]
    assert result_of(club, open_game(club, game.id, ORGANISER)).valid == game.found
    index_file(club.db, common_list, "again")
    assert [each.version_id for each in list_lexicons(club.db)] == [lexicon.version_id]


def test_the_bundled_lexicon_is_built_on_first_use(empty):
    cli = Command(empty)
    assert cli.json("lexicons") == []
    retains, nonsense = cli.json("info", "retains", "rettains")
    assert cli.json("lexicons") == [
        {"name": "english", "distribution": "english", "words": 269_870, "default": True}
    ]
    assert (retains["alphagram"], retains["combinations"]) == ("AEINRST", 3_006_072)
    assert "NASTIER" in retains["anagrams"]
    assert retains["definition"].startswith("form of RETAIN")
    assert (retains["valid"], nonsense["valid"]) == (True, False)


def test_index_reports_counts_and_a_bad_file_changes_nothing(cli, word_file):
    path = word_file("tea\neat\nox\nit's\n", "My List.txt.gz")
    (report,) = cli.json("index", path)
    assert {"lexicon": "my-list", "words": 3, "groups": 2, "skipped": 1}.items() <= report.items()
    assert "alphabet" in cli.refusal("index", word_file("νερό\n"), "--name", "my-list", "--replace")
    assert "no lexicon called" in cli.refusal("words", "tea", "--lexicon", "nope")
    assert cli.json("judge", "tea", "OX", "--lexicon", "my-list") == [{"valid": True}]
    assert cli.json("judge", "tea", "ate", "--lexicon", "my-list", ok=False) == [{"valid": False}]


def test_racks_come_from_stdin_and_a_bad_one_does_not_stop_the_rest(cli):
    lines = cli.json("words", "-", "--exact", stdin="\ufeffcat\r\n\r\nd0g\nzoo\n", ok=False)
    assert [[each["word"] for each in line["words"]] for line in lines] == [["ACT", "CAT"], ["ZOO"]]
