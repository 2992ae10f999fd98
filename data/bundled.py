"""The files that ship with Primerack."""

import gzip
from functools import cache
from pathlib import Path

TILE_SETS = Path(__file__).parent / "tilesets"
ENGLISH = Path(__file__).parent / "english"
WORDS = ENGLISH / "words.txt.gz"


def _lines(name: str) -> list[str]:
    return gzip.decompress((ENGLISH / name).read_bytes()).decode().splitlines()


def definitions() -> dict[str, str]:
    return dict(line.split("\t") for line in _lines("definitions.tsv.gz"))


@cache
def common_words() -> frozenset[str]:
    return frozenset(_lines("common.txt.gz"))


@cache
def secret_words() -> tuple[str, ...]:
    """Common, inoffensive headwords, fit to be guessed."""
    return tuple(_lines("secrets.txt.gz"))
