import json
import unicodedata
from collections import Counter
from itertools import combinations as subsets

import pytest
from hypothesis import given
from hypothesis import strategies as st

from data.errors import UserError
from indexer.probability import chance_on_rack, combinations
from indexer.tile_files import load_tile_set, tile_set_names
from indexer.tiles import TileSet

TINY = TileSet(
    "tiny", {"tiles": [["A", 4, 1], ["B", 2, 3], ["C", 3, 2]], "vowels": ["A"], "blanks": 2}
)


def test_there_are_33_tile_sets_and_each_passes_the_checks_for_a_users_file(tmp_path):
    assert len(tile_set_names()) == 33
    for name in tile_set_names():
        bundled = load_tile_set(name)
        (tmp_path / "own.json").write_text(json.dumps(bundled.spec))
        own = load_tile_set(str(tmp_path / "own.json"))
        assert (own.tiles, own.vowels, own.total) == (bundled.tiles, bundled.vowels, bundled.total)


@pytest.mark.parametrize(
    ("name", "text", "tiles"),
    [
        ("english", "café", "C A F E"),
        ("english", "ﬁＸ", "F I X"),
        ("french", "cœur", "C O E U R"),
        ("german", "Größe", "G R Ö S S E"),
        ("german", "ẞé", "S S E"),
        ("spanish", "chorro", "CH O RR O"),
        ("spanish", "pingüiñó", "P I N G U I Ñ O"),
        ("catalan", "col.lecció", "C O L·L E C C I O"),
        ("catalan", "coŀla", "C O L·L A"),
        ("catalan", "quinçany", "QU I N Ç A NY"),
        ("turkish", "kırîi", "K I R İ İ"),
        ("turkish", "KİRI", "K İ R I"),
        ("greek", "προΐστας", "Π Ρ Ο Ι Σ Τ Α Σ"),
        ("russian", "ёлкой за́", "Ё Л К О Й   З А"),
        ("ukrainian", "м’яї", "М ' Я Ї"),
        ("bulgarian", "ѝй", "И Й"),
        ("hungarian", "asszony", "A S SZ O NY"),
        ("croatian", "ǆep", "DŽ E P"),
        ("danish", "ǻéø", "Å E Ø"),
        ("finnish", "šakki", "Š A K K I"),
        ("polish", "café", "C A F É"),
        ("welsh", "llŵng", "LL W NG"),
    ],
)
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_words_are_spelt_as_their_language_plays_them(name, text, tiles, form):
    assert " ".join(load_tile_set(name).spell(unicodedata.normalize(form, text))) == tiles


@pytest.mark.parametrize("name", tile_set_names())
@given(st.data())
def test_any_rack_reads_back_from_its_text(name, data):
    tile_set = load_tile_set(name)
    rack = tuple(
        data.draw(st.lists(st.sampled_from([*tile_set.letters, "?"]), min_size=1, max_size=8))
    )
    assert tile_set.rack(tile_set.write(rack)) == rack
    assert tile_set.rack(unicodedata.normalize("NFD", " ".join(rack))) == rack


def test_a_rack_with_a_letter_that_has_no_tile_is_refused_by_name():
    with pytest.raises(UserError, match="no tile for K, W"):
        load_tile_set("spanish").rack("kiwi")
    with pytest.raises(UserError, match=r"no tile for '\\x1b'"):
        load_tile_set("english").rack("a\x1b")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"tiles": [["A", 1, 1], ["a", 1, 1]]}, "A is listed twice"),
        ({"tiles": [["A", "1", 1], ["B", 1, 1]]}, "is not .letter, count"),
        ({"tiles": [["A", 1, 1], ["?", 1, 1]]}, "not a tile"),
        ({"vowels": ["E"]}, "vowel E"),
        ({"blanks": -1}, "blanks"),
        ({"replace": {"a": "\n"}}, "replace"),
    ],
)
def test_a_faulty_tile_set_file_names_its_fault(word_file, change, message):
    with pytest.raises(UserError, match=message):
        load_tile_set(str(word_file(json.dumps(TINY.spec | change))))


@pytest.mark.parametrize(
    ("word", "ways"),
    {
        "AA": 55,
        "QI": 30,
        "AEINRST": 3_006_072,
        "HUNTERS": 430_272,
        "ZYZZYVA": 18,
        "PIZZAZZ": 0,
    }.items(),
)
def test_combinations_are_those_that_tournament_players_know(word, ways):
    assert combinations(load_tile_set("english"), word) == ways


@given(st.text("ABC", min_size=1, max_size=5))
def test_probabilities_agree_with_trying_every_draw(word):
    def spells(rack):
        return (Counter(word) - Counter(rack)).total() <= rack.count("?")

    assert combinations(TINY, word) == sum(map(spells, subsets(TINY.bag(), len(word))))
    racks = list(subsets(TINY.bag(blanks=False), 5))
    assert chance_on_rack(TINY, word, 5) == pytest.approx(sum(map(spells, racks)) / len(racks))
