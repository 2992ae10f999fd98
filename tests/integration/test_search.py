import csv
import re
from collections import Counter
from math import comb

import pytest

from data import bundled
from indexer.api import Query, Span, UserError, index_file, load_tile_set, open_lexicon, search
from indexer.probability import combinations

WORDS = bundled.common_words()
GROUPS = Counter("".join(sorted(word)) for word in WORDS)
POINTS = load_tile_set("english").points


def lacking(word, rack):
    return (Counter(word) - Counter(rack)).total()


CASES = [
    (Query(pattern="q?[ai]*"), lambda w: re.fullmatch("Q.[AI].*", w)),
    (Query(pattern="*z*[^e]*z*"), lambda w: re.fullmatch(".*Z.*[^E].*Z.*", w)),
    (Query(pattern="*" * 40 + "x?"), lambda w: w[-2] == "X"),
    (Query(anagram="aeinrs?"), lambda w: len(w) == 7 and lacking(w, "AEINRS") == 1),
    (
        Query(subanagram="quiz?", length=Span(3, 4)),
        lambda w: 3 <= len(w) <= 4 and lacking(w, "QUIZ") < 2,
    ),
    (Query(includes="zz", excludes="e,i"), lambda w: w.count("Z") > 1 and not {"E", "I"} & set(w)),
    (Query(includes="sssss"), lambda w: w.count("S") > 4),
    (
        Query(front_hook="sq", length=Span(4, 4)),
        lambda w: len(w) == 4 and {"S" + w, "Q" + w} & WORDS,
    ),
    (
        Query(back_hook="?", length=Span(2, 2)),
        lambda w: len(w) == 2 and any(w + x in WORDS for x in POINTS),
    ),
    (Query(anagrams=Span(6, 99)), lambda w: GROUPS["".join(sorted(w))] > 5),
    (
        Query(vowels=Span(4, 4), distinct=Span(1, 5)),
        lambda w: sum(x in "AEIOU" for x in w) == 4 and len(set(w)) < 6,
    ),
    (Query(points=Span(33, 99)), lambda w: sum(POINTS[x] for x in w) > 32),
]


def test_each_condition_agrees_with_testing_every_word(lexicon):
    for query, wanted in CASES:
        expected = sorted(filter(wanted, WORDS), key=lambda word: (len(word), word))
        assert expected
        assert [match.word for match in search(lexicon, query)] == expected, query


def test_probability_ranges_and_the_most_probable_of_a_result(lexicon):
    def ranks(**conditions):
        return [m.probability_rank for m in search(lexicon, Query(length=Span(7, 7), **conditions))]

    assert sorted(set(ranks(probability=Span(3, 9)))) == list(range(3, 10))
    assert ranks(most_probable=20) == sorted(ranks())[:20]
    assert ranks(includes="J", most_probable=5) == sorted(ranks(includes="J"))[:5]

    def chance(word):
        return combinations(lexicon.tile_set, word) / comb(100, len(word))

    likeliest = [chance(m.word) for m in search(lexicon, Query(includes="Z", most_probable=30))]
    assert likeliest == sorted((chance(word) for word in WORDS if "Z" in word), reverse=True)[:30]


def test_other_lexicons_definitions_and_long_tiles(db, lexicon, word_file):
    index_file(db, word_file("OX\tCattle, 100%\nQI\tbreath\nCAT\tpet\n"), "own")
    index_file(db, word_file("ocho\noro\nolla\noca\nocaso\n"), "es", "spanish")
    own, spanish = open_lexicon(db, "own"), open_lexicon(db, "es")

    def words(source, **conditions):
        return [match.word for match in search(source, Query(**conditions))]

    assert words(own, not_in_lexicon=lexicon) == ["QI"]
    assert words(own, in_lexicon=lexicon) == words(own, common=True) == ["OX", "CAT"]
    assert words(own, definition="cattle") == words(own, definition="%") == ["OX"]
    assert words(spanish, pattern="o??") == ["OCA", "OCHO", "OLLA", "ORO"]
    assert words(spanish, pattern="o[ch,ll]*") == ["OCHO", "OLLA"]
    assert words(spanish, includes="c") == ["OCA", "OCASO"]
    with pytest.raises(UserError, match="only for English"):
        words(spanish, common=True)


def test_the_command_prints_each_format_and_refuses_nonsense(cli):
    args = ("search", "--anagram", "tac")
    assert cli.run(*args, "--format", "list").stdout == "ACT\nCAT\n"
    rows = csv.DictReader(cli.run(*args, "--format", "csv").stdout.splitlines())
    assert [(row["word"], row["points"]) for row in rows] == [("ACT", "5"), ("CAT", "5")]
    assert [line["back_hooks"] for line in cli.json(*args)] == [["S"], ["S"]]
    assert cli.run(*args).stdout.split()[:2] == ["Word", "Points"]
    assert "stray [" in cli.refusal("search", "--pattern", "a[b")
    assert "backwards" in cli.refusal("search", "--length", "8-7")


def test_definitions_are_searched_in_any_case_and_alphabet(db, word_file):
    index_file(db, word_file("WEG\tkleine STRAßE\nÖL\tÜbles Fett\nEI\trund\n"), "de", "german")
    for text, word in (("strasse", "WEG"), ("Straße", "WEG"), ("übles", "ÖL")):
        assert [m.word for m in search(open_lexicon(db, "de"), Query(definition=text))] == [word]
