"""Prime hashes, and the form in which the database holds them.

A word's hash is the product of its tiles' primes, so a rack spells exactly the words whose hashes
divide its own. Hashes outgrow 64 bits, so each is stored in two parts: its low bits in `key`,
under the word's length, and the rest, mostly nothing, as hexadecimal text in `carry`.

A `mask` has a bit for "at least one E", another for "at least two", and so on while bits last.
The bits that a word has and a rack lacks are a lower bound on the blanks that the word needs.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import prod

from indexer.tiles import TileSet

PRIMES = [n for n in range(2, 284) if all(n % d for d in range(2, min(n, 17)))]
LOW_BITS = 57
LOW = (1 << LOW_BITS) - 1
MASK_BITS = 63


def first_key(length: int) -> int:
    return length << LOW_BITS


def whole_hash(key: int, carry: str) -> int:
    return int(carry, 16) << LOW_BITS | key & LOW if carry else key & LOW


def divisors(primes: Sequence[int]) -> list[int]:
    """Every distinct product of some of these sorted primes."""
    found = newest = [1]
    last = 0
    for prime in primes:
        newest = [number * prime for number in (newest if prime == last else found)]
        found = found + newest
        last = prime
    return found


def divisor_lengths(primes: Sequence[int]) -> list[int]:
    """How many primes each of `divisors(primes)` has."""
    return _lengths(tuple(map(primes.index, primes)))


@lru_cache(maxsize=256)
def _lengths(shape: tuple[int, ...]) -> list[int]:
    stand_ins = [PRIMES[place] for place in shape]
    return [len(factors(number)) for number in divisors(stand_ins)]


def factors(number: int) -> list[int]:
    found = []
    for prime in PRIMES:
        while number % prime == 0:
            number //= prime
            found.append(prime)
        if number == 1:
            break
    return found


class Hasher:
    """The primes and mask bits of one tile set. Stored indexes depend on both."""

    def __init__(self, tile_set: TileSet) -> None:
        # Common tiles get the small primes, which keeps most hashes short.
        by_frequency = sorted(tile_set.tiles, key=lambda tile: -tile.copies)
        self.primes = {tile.letter: p for tile, p in zip(by_frequency, PRIMES, strict=False)}
        repeats = [(tile, nth) for nth in (2, 3, 4) for tile in by_frequency]
        repeats.sort(key=lambda pair: -pair[0].copies / (pair[1] - 1) ** 2)
        worth_a_bit = [(tile, 1) for tile in by_frequency] + repeats
        self.bits = {
            (tile.letter, nth): 1 << place
            for place, (tile, nth) in enumerate(worth_a_bit[:MASK_BITS])
        }

    def hash(self, tiles: Iterable[str]) -> int:
        return prod(self.primes[tile] for tile in tiles)

    def key(self, tiles: Sequence[str]) -> int:
        return first_key(len(tiles)) | self.hash(tiles) & LOW

    def mask(self, tiles: Sequence[str]) -> int:
        return sum(bit for (letter, nth), bit in self.bits.items() if tiles.count(letter) >= nth)
