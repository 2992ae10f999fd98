"""How many ways there are to draw a word from a full bag."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import comb
from typing import Any

from indexer.tiles import TileSet


def ways_to_draw(copies: int, needed: int, blanks: int) -> list[int]:
    """Ways to draw one letter `needed` times, with blanks standing in for 0, 1, 2... of them."""
    return [comb(copies, needed - used) if used <= needed else 0 for used in range(blanks + 1)]


def combine(letters: Iterable[Sequence[Any]], blanks: int) -> Any:
    """Ways to draw a word, from each letter's `ways_to_draw`: numbers, or arrays of them."""
    ways: list[Any] = [1] + [0] * blanks
    for letter in letters:
        ways = [
            sum(ways[before] * letter[used - before] for before in range(used + 1))
            for used in range(blanks + 1)
        ]
    return sum(comb(blanks, used) * count for used, count in enumerate(ways))


def combinations(tile_set: TileSet, word: Sequence[str]) -> int:
    blanks = tile_set.blanks
    letters = [ways_to_draw(tile_set.copies[tile], n, blanks) for tile, n in Counter(word).items()]
    return int(combine(letters, blanks))


def chance_on_rack(tile_set: TileSet, word: Sequence[str], size: int) -> float:
    """The chance that a rack of `size` lettered tiles spells the word."""
    others = lettered = tile_set.total - tile_set.blanks
    ways = {0: 1}  # by the number of tiles drawn so far
    for tile, needed in Counter(word).items():
        copies = tile_set.copies[tile]
        others -= copies
        grown: Counter[int] = Counter()
        for drawn, count in ways.items():
            for taken in range(needed, min(copies, size - drawn) + 1):
                grown[drawn + taken] += count * comb(copies, taken)
        ways = grown
    racks = sum(count * comb(others, size - drawn) for drawn, count in ways.items())
    return racks / max(1, comb(lettered, size))
