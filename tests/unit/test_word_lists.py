import gzip

import pytest

from data.errors import UserError
from indexer import word_lists
from indexer.tile_files import load_tile_set
from indexer.word_lists import ReadOptions, read_word_list

WORDS = {"ACORN", "OX", "TULIP", "YAK"}
PLAIN = "acorn\nox\ntulip\nyak\n"
MEANINGS = {
    "ACORN": "an oak's seed [n]",
    "OX": "cattle",
    "TULIP": "a flower, often red",
    "YAK": "to chat",
}


@pytest.fixture
def read(word_file):
    def read(content, tiles="english", **options):
        return read_word_list(word_file(content), load_tile_set(tiles), ReadOptions(**options))

    return read


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        PLAIN.upper().strip(),
        PLAIN.replace("\n", "\r\n").encode("utf-8-sig"),
        PLAIN.replace("\n", "\r"),
        PLAIN.encode("utf-16"),
        b"\xfe\xff" + PLAIN.encode("utf-16-be"),
        gzip.compress(PLAIN.encode("utf-16"), mtime=0),
        "# mine\n Yak \n\nTULIP\t\nox # short\nacorn\nOx\n",
        '"acorn"\n"ox"\n"tulip"\n"yak"\n',
        "acorn,\nox,\n,\ntulip,\nyak,\n",
        "acorn\u00a0\nox\u200b\n\ufefftulip\nyak\n\x1a",
        "Garden Words (2027)\n\n" + PLAIN.upper(),
        "GARDEN WORDS\n" + PLAIN.upper(),
        "TWL sample list\nmade on 2027-01-02\n\n" + PLAIN.upper(),
        "Garden\n\n" + PLAIN.upper(),
        "Word\n" + PLAIN,
        "word\n" + PLAIN,
        "4\n" + PLAIN,
    ],
)
def test_a_list_gives_the_same_words_however_it_was_saved(read, content):
    words = read(content)
    assert (set(words), words.definitions) == (WORDS, {})


@pytest.mark.parametrize("title", ["", "Garden words, with meanings.\n\n", "word{gap}definition\n"])
@pytest.mark.parametrize(
    ("gap", "row"),
    [(" ", "{} {}"), ("\t", "{}\t{}"), ("  ", "{}   {}"), (",", '{},"{}"'), (";", '"{}";"{}"')],
)
@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_definitions_follow_a_space_a_tab_or_a_column_mark(read, title, gap, row, case):
    rows = (row.format(case(word), meaning) for word, meaning in MEANINGS.items())
    words = read(title.format(gap=gap) + "\n".join(rows))
    assert (set(words), words.definitions) == (WORDS, MEANINGS)


def test_a_list_may_define_only_some_of_its_words(read):
    words = read("ACORN\tseed\nOX\nTULIP a flower\nYAK\n")
    assert (set(words), words.definitions) == (WORDS, {"ACORN": "seed", "TULIP": "a flower"})


def test_a_spreadsheet_with_extra_rows_and_columns_gives_just_its_words(read):
    heading = "Values,,\nword,definition,note\n"
    rows = heading + 'ox,cattle,short\nyak,"to chat\nat length",\nacorn,a seed,\n'
    assert set(read("Values\t\nOX\tcattle\nYAK\tto chat\n")) == {"OX", "YAK"}
    assert set(read(rows)) == {"OX", "YAK", "ACORN"}


def test_word_is_a_word_in_its_place(read):
    assert set(read("word\nworm\nzoo\n")) == {"WORD", "WORM", "ZOO"}


def test_skipped_lines_are_counted_by_reason_with_examples(read):
    words = read("I\nacorn\nde facto\nox\nox's\nr2d2\ntulip\nyak\n" + "z" * 16)
    assert set(words) == WORDS
    assert words.examples == {
        "shorter than 2 tiles": ["I"],
        "more than one word": ["de facto"],
        "a character with no tile": ["ox's", "r2d2"],
        "longer than 15 tiles": ["z" * 16],
    }
    assert words.skipped.total() == 5


def test_options_drop_names_and_count_length_in_tiles(read):
    assert set(read("Oslo\nNATO\n Rome\nox\n", drop_capitalised=True)) == {"OX"}
    assert set(read("chorro\nperro\nperros\nya\n", "spanish", shortest=4, longest=4)) == {
        "CHORRO",
        "PERRO",
    }


def test_no_word_is_lost_between_chunks(read, monkeypatch):
    monkeypatch.setattr(word_lists, "CHUNK", 3)
    assert sorted(read(PLAIN)) == sorted(read(PLAIN.strip())) == sorted(WORDS)


def test_another_encoding_is_named_and_never_guessed(read):
    content = "räv\nrov\n".encode("latin-1")
    with pytest.raises(UserError, match="--encoding"):
        read(content, "swedish")
    assert set(read(content, "swedish", encoding="latin-1")) == {"RÄV", "ROV"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("\n# nothing\n", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not a text file"),
        (PLAIN.encode("utf-16-le"), "UTF-16"),
        (gzip.compress(PLAIN.encode(), mtime=0)[:-9], "damaged"),
        ("νερό\nγάτα\nox\n", "alphabet"),
        ("ACORN OX\nTULIP YAK\n", "several words"),
        ("acorn,ox,tulip,yak", "several words"),
        ("acorn ox tulip yak", "several words"),
        ("definition,word\nan oak seed,acorn\ncattle,ox\n", "first column"),
        ("an oak seed\tACORN\na red flower\tTULIP\nto chat\tYAK\n", "several words"),
    ],
)
def test_a_useless_file_gets_its_cause(read, content, cause):
    with pytest.raises(UserError, match=cause):
        read(content)


def test_a_gzip_bomb_is_refused_at_the_limit(read):
    with pytest.raises(UserError, match="limit of 1 MB"):
        read(gzip.compress(b"ox\n" * 2**20), max_bytes=2**20)


def test_a_definition_cannot_steer_the_terminal(read):
    assert read("OX\tred\x1b[31m\nYAK\tchat").definitions["OX"] == "red [31m"


def test_zyzzyvas_links_between_definitions_read_as_words(read):
    words = read("RETAINS <retain=v> [v]\nAX to {axe=v} [v -ED]\n")
    assert words.definitions == {"RETAINS": "RETAIN [v]", "AX": "to AXE [v -ED]"}
