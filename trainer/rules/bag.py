"""Drawing tiles that must meet a requirement, with the odds of a real bag."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import comb
from random import Random

from data.errors import UserError
from indexer.tiles import BLANK, Rack, TileSet

DUP_VOWEL_TRIES = 500
VOWEL, CONSONANT, NEITHER = range(3)


@dataclass(frozen=True)
class Requirement:
    vowels: int = 0
    consonants: int = 0
    dup_vowels: int | None = None  # the most copies of any one vowel
    wild: bool = False  # whether a blank or Y counts as either

    def check(self, size: int) -> None:
        if self.vowels + self.consonants > size:
            raise UserError(
                f"{self.vowels} vowels and {self.consonants} consonants do not fit in {size} tiles."
            )

    def sort(self, tile_set: TileSet, tiles: Iterable[str]) -> list[list[str]]:
        """The vowels, the consonants and the rest."""
        kinds: list[list[str]] = [[], [], []]
        for tile in tiles:
            if not tile[0].isalpha() or (self.wild and tile == "Y"):
                kinds[NEITHER].append(tile)
            else:
                kinds[VOWEL if tile in tile_set.vowels else CONSONANT].append(tile)
        if self.wild:  # of the rest, only a blank or Y is wild
            kinds[CONSONANT] += [tile for tile in kinds[NEITHER] if tile not in (BLANK, "Y")]
            kinds[NEITHER] = [tile for tile in kinds[NEITHER] if tile in (BLANK, "Y")]
        return kinds

    def shortage(self, vowels: int, consonants: int, neither: int) -> int:
        lacking = max(0, self.vowels - vowels) + max(0, self.consonants - consonants)
        return max(0, lacking - neither * self.wild)

    def minimums_met(self, tile_set: TileSet, tiles: Iterable[str]) -> bool:
        return not self.shortage(*map(len, self.sort(tile_set, tiles)))

    def cap_met(self, tile_set: TileSet, kept: Rack, new: Rack) -> bool:
        """Leftovers that already break the cap are not held against the new tiles."""
        if self.dup_vowels is None:
            return True
        copies = Counter(kept + new)
        return all(copies[tile] <= self.dup_vowels for tile in new if tile in tile_set.vowels)


def draw(
    tile_set: TileSet,
    bag: Sequence[str],
    kept: Rack,
    size: int,
    requirement: Requirement,
    rng: Random,
) -> Rack:
    """The tiles that fill the rack to `size`; where the bag can't meet the minimums, the nearest.

    It first picks how many vowels and consonants, weighted by the ways to draw them, and then
    which. That gives the odds of redrawing until the minimums are met, without the waiting.
    """
    count = min(size - len(kept), len(bag))
    kinds = requirement.sort(tile_set, bag)
    held = list(map(len, requirement.sort(tile_set, kept)))
    splits: dict[int, dict[tuple[int, int, int], int]] = {}
    for vowels in range(min(count, len(kinds[VOWEL])) + 1):
        for neither in range(min(count - vowels, len(kinds[NEITHER])) + 1):
            split = vowels, count - vowels - neither, neither
            ways = comb(len(kinds[0]), split[0]) * comb(len(kinds[1]), split[1])
            if ways := ways * comb(len(kinds[2]), split[2]):
                short = requirement.shortage(*(a + b for a, b in zip(held, split, strict=True)))
                splits.setdefault(short, {})[split] = ways
    nearest = splits[min(splits)]
    for _ in range(DUP_VOWEL_TRIES):
        split = rng.choices(list(nearest), list(nearest.values()))[0]
        new = [tile for kind, n in zip(kinds, split, strict=True) for tile in rng.sample(kind, n)]
        if requirement.cap_met(tile_set, kept, tuple(new)):
            break
    rng.shuffle(new)
    return tuple(new)


def parse_predicates(text: str) -> int:
    """The N of "dup-vowels=N", the only predicate there is."""
    name, _, value = text.strip().partition("=")
    if name != "dup-vowels" or not value.isdecimal() or not 1 <= int(value[:9]) <= 99:
        raise UserError(f"{text!r} is not a predicate; write dup-vowels=N, with N from 1.")
    return int(value)
