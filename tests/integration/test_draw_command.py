import gzip


def test_count_prints_repeatable_draws_that_meet_the_flags(full):
    flags = ("draw", "-l=greek", "-w", 8, "--vowels", 3, "--consonants", 5, "--count", 30)
    draws = full.json(*flags, "--predicates", "dup-vowels=1", "--seed", 1)
    assert draws == full.json(*flags, "--predicates", "dup-vowels=1", "--seed", 1)
    assert len({tuple(each["tiles"]) for each in draws}) == 30
    for each in draws:
        vowels = [tile for tile in each["tiles"] if tile in "ΑΕΗΙΟΥΩ"]
        assert (len(each["tiles"]), len(vowels), len(set(vowels))) == (8, 3, 3)


def test_a_dictionary_is_indexed_once_and_gives_the_bingos(full, word_file, tmp_path):
    path = word_file(gzip.compress("été\nça\nde\nne\n".encode()), "english.gz")
    flags = (
        "draw",
        "-l",
        "french",
        "-d",
        path,
        "-w",
        2,
        "--count",
        300,
        "--seed",
        1,
        "-t",
        "--debug",
    )
    first = full.run(*flags, cwd=tmp_path)
    assert "Indexing" in first.stderr
    assert "Indexing" not in full.run(*flags, cwd=tmp_path).stderr
    assert "E N   NE\n" in first.stdout
    assert "seed 1" in (tmp_path / "debug.log").read_text()
    assert full.json("lexicons")[0] == {
        "name": "english",
        "distribution": "english",
        "words": 269_870,
        "default": True,
    }


def test_mistakes_get_one_line(full):
    assert "do not fit" in full.refusal("draw", "--vowels", 4, "--consonants", 4)
    assert "not a duration" in full.refusal("draw", "--timer=soon")
    assert "dup-vowels=N" in full.refusal("draw", "--predicates", "x=1")
    assert "no tile set" in full.refusal("draw", "-l", "klingon", "--count", 1)
    assert "needs a terminal" in full.refusal("draw", "-l", "french")
