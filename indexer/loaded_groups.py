"""A build's shorter word groups, read once into memory by a process that solves many racks."""

from collections.abc import Sequence

import numpy as np

from indexer import hashing
from indexer.stored_groups import Group, StoredGroups, as_groups, of_length


class LoadedGroups:
    def __init__(self, stored: StoredGroups, longest: int) -> None:
        rows = stored.select(
            "key, carry, points, words, mask", f"{of_length(1, longest)} ORDER BY key"
        )
        groups = as_groups(rows)
        self.longest = longest
        self._by_hash = {group[0]: group for group in groups}
        self._groups = np.fromiter(groups, object, len(groups))
        self._masks = np.array([row[4] for row in rows], np.uint64)
        firsts = [hashing.first_key(length) for length in range(longest + 2)]
        self._starts = np.searchsorted(np.array([row[0] for row in rows]), firsts).tolist()

    def probe(self, hashes: Sequence[int]) -> list[Group]:
        return list(filter(None, map(self._by_hash.get, hashes)))

    def scan(self, mask: int, blanks: int, shortest: int, longest: int) -> list[Group]:
        part = slice(self._starts[shortest], self._starts[longest + 1])
        lacking = np.bitwise_count(self._masks[part] & ~np.uint64(mask))
        groups: list[Group] = self._groups[part][lacking <= blanks].tolist()
        return groups
