"""Finding the words that a rack spells, by whichever way is cheapest."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, combinations_with_replacement
from math import comb, gcd, prod
from operator import itemgetter
from typing import TYPE_CHECKING

from indexer import hashing
from indexer.stored_groups import Group, StoredGroups
from indexer.tiles import BLANK, MAX_RACK, Rack, TileSet

if TYPE_CHECKING:
    from indexer.loaded_groups import LoadedGroups

Scored = tuple[str, int]  # a word and its points

# Measured costs, in units of one stored group scanned.
STORED_PROBE = 8
LOADING_A_GROUP = 15
IMPORTING_NUMPY = 800_000
LOADED_PROBE = 100  # in units of one loaded group scanned
MAX_LOADED_GROUPS = 500_000
MAX_REMEMBERED_SHORTFALLS = 100_000

_word, _points = itemgetter(0), itemgetter(1)


class _Shortfalls(dict[int, tuple[int, int]]):
    """From the hash of the tiles that a rack lacks to their number and their points."""

    def __init__(self, points_by_prime: Mapping[int, int]) -> None:
        self.points = points_by_prime

    def __missing__(self, lacking: int) -> tuple[int, int]:
        primes = hashing.factors(lacking)
        shortfall = len(primes), sum(map(self.points.__getitem__, primes))
        if len(self) < MAX_REMEMBERED_SHORTFALLS:
            self[lacking] = shortfall
        return shortfall


class Finder:
    """Asks the database, until that has cost as much as loading the groups into memory would."""

    def __init__(self, stored: StoredGroups, tile_set: TileSet, sizes: Mapping[int, int]) -> None:
        self.stored = stored
        self.hasher = hashing.Hasher(tile_set)
        self.may_load = True
        self._loaded: LoadedGroups | None = None
        self._spent = 0
        self._groups_up_to = list(accumulate(sizes.get(n, 0) for n in range(MAX_RACK + 1)))
        self._shortfalls = _Shortfalls(
            {prime: tile_set.points[letter] for letter, prime in self.hasher.primes.items()}
        )
        order = tile_set.sort_key
        self._alphabetical = (lambda scored: order(scored[0])) if order else _word

    def find(self, rack: Rack, exact: bool = False) -> list[Scored]:
        """Best first, then in alphabet order. With `exact`, only words that use every tile."""
        prime_of = self.hasher.primes
        primes = sorted([prime_of[tile] for tile in rack if tile != BLANK])
        blanks, product = len(rack) - len(primes), prod(primes)
        shortfalls = self._shortfalls
        found: list[Scored] = []
        for group_hash, points, words in self._candidates(rack, primes, blanks, exact):
            if product % group_hash:
                needed, lost = shortfalls[group_hash // gcd(group_hash, product)]
                if needed > blanks:
                    continue
                points -= lost
            for word in words:
                found.append((word, points))
        found.sort(key=self._alphabetical)
        found.sort(key=_points, reverse=True)
        return found

    def load(self, longest: int) -> None:
        """Answer racks of up to this many tiles from memory from now on."""
        from indexer.loaded_groups import LoadedGroups

        self._loaded = LoadedGroups(self.stored, longest)
        self._spent = 0

    def _candidates(self, rack: Rack, primes: list[int], blanks: int, exact: bool) -> list[Group]:
        """Every group that the rack spells, and perhaps a few more."""
        size = len(rack)
        shortest = size if exact else 1
        groups = self._groups_up_to[size] - self._groups_up_to[shortest - 1]
        loaded = self._loaded
        if loaded and size <= loaded.longest:
            if exact and not blanks:
                return loaded.probe([prod(primes)])
            if not blanks and LOADED_PROBE * 2**size < groups:
                return loaded.probe(hashing.divisors(primes))
            return loaded.scan(self.hasher.mask(rack), blanks, shortest, size)

        probes = 1 if exact else prod([primes.count(prime) + 1 for prime in set(primes)])
        probes *= comb(len(self.hasher.primes) + blanks, blanks)
        self._spend(min(probes * STORED_PROBE, groups), size)
        if probes * STORED_PROBE < groups:
            return self.stored.probe(self._keys(primes, blanks, exact))
        return self.stored.scan(self.hasher.mask(rack), blanks, shortest, size)

    def _keys(self, primes: list[int], blanks: int, exact: bool) -> Sequence[int]:
        if exact:
            hashes, lengths = [prod(primes)], [len(primes)]
        else:
            hashes, lengths = hashing.divisors(primes), hashing.divisor_lengths(primes)
        low, bits = hashing.LOW, hashing.LOW_BITS
        if not blanks:
            return [n << bits | h & low for h, n in zip(hashes, lengths, strict=True) if n]
        stand_ins = [
            (prod(chosen), used)
            for used in range(blanks if exact else 0, blanks + 1)
            for chosen in combinations_with_replacement(self.hasher.primes.values(), used)
        ]
        return list(
            {
                n + used << bits | h * extra & low
                for h, n in zip(hashes, lengths, strict=True)
                for extra, used in stand_ins
            }
        )

    def _spend(self, cost: int, size: int) -> None:
        self._spent += cost
        groups = self._groups_up_to[size]
        worth_it = self._spent > groups * LOADING_A_GROUP + IMPORTING_NUMPY
        if worth_it and self.may_load and groups <= MAX_LOADED_GROUPS:
            self.load(size)
