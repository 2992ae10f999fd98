"""From words to word groups: hashes, points, probability ranks and hooks, a length at a time.

Words are rows of tile codes in a NumPy array.
"""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from indexer import hashing
from indexer.probability import combine, ways_to_draw
from indexer.tiles import TileSet

Words = NDArray[np.uint8]
Numbers = NDArray[np.int64]
SAFE_FACTORS = 7  # this many primes always fit 63 bits
SPACE, NEWLINE, COLON = b" \n:"


def _as_text(words: Words) -> NDArray[np.bytes_]:
    return np.ascontiguousarray(words).view(f"S{words.shape[1]}").ravel()


def distinct(codes: bytes | bytearray, length: int) -> Words:
    """The different words of one length, in alphabet order."""
    words = np.sort(np.frombuffer(codes, f"S{length}"), kind="stable")
    is_new = np.concatenate([[True], words[1:] != words[:-1]])
    return np.frombuffer(words[is_new], np.uint8).reshape(-1, length)


class Groups:
    """The groups of all the words of one length, in key order."""

    def __init__(self, tile_set: TileSet, words: Words, one_longer: Words | None) -> None:
        self.tile_set = tile_set
        self.hasher = hashing.Hasher(tile_set)
        self.length = words.shape[1]
        alphagrams = np.sort(words, axis=1)
        names = _as_text(alphagrams)
        by_name = np.argsort(names, kind="stable")
        opens_group = np.r_[True, names[by_name][1:] != names[by_name][:-1]]
        alphagrams = alphagrams[by_name[opens_group]]

        keys, carries = self._keys(alphagrams)
        order = np.argsort(keys, kind="stable")
        nth = self._copy_numbers(alphagrams)
        self.columns = [
            column[order]
            for column in (
                keys,
                carries,
                self._masks(alphagrams, nth),
                self._by_code(tile_set.points)[alphagrams].sum(axis=1),
                self._ranks(alphagrams, nth),
            )
        ]
        group_of_word = _places(order)[np.cumsum(opens_group) - 1]
        by_group = np.argsort(group_of_word, kind="stable")
        word_order = by_name[by_group]
        ends = np.where(np.diff(group_of_word[by_group], append=-1), NEWLINE, SPACE)
        self.words = np.column_stack([words[word_order], ends.astype(np.uint8)]).tobytes()
        self.hooks = _hook_text(words, one_longer, _places(word_order), ends)

    def __len__(self) -> int:
        return len(self.columns[0])

    def rows(self, build_id: int, batch: int) -> Iterator[list[tuple[Any, ...]]]:
        """Rows for `word_groups`, a batch at a time."""
        words = self.tile_set.decode(self.words.decode()).split("\n")
        hooks = self.hooks.decode().split("\n")
        for start in range(0, len(self), batch):
            part = slice(start, start + batch)
            columns = [column[part].tolist() for column in self.columns]
            yield list(zip([build_id] * batch, *columns, words[part], hooks[part], strict=False))

    def _by_code(self, values: Mapping[str, Any], dtype: Any = np.int64) -> NDArray[Any]:
        """A table in which a tile's code finds its value."""
        table = np.zeros((128, *np.shape(values[self.tile_set.letters[0]])), dtype)
        for letter, code in self.tile_set.codes.items():
            table[ord(code)] = values[letter]
        return table

    def _keys(self, alphagrams: Words) -> tuple[Numbers, NDArray[np.object_]]:
        primes = self._by_code(self.hasher.primes)[alphagrams]
        # Wrapping at 64 bits leaves the low bits right.
        keys = primes.prod(axis=1) & hashing.LOW | hashing.first_key(self.length)
        carries = np.full(len(keys), "", object)
        large = np.flatnonzero(primes.prod(axis=1, dtype=float) > hashing.LOW / 2)
        hashes = np.ones(len(large), object)
        for start in range(0, self.length, SAFE_FACTORS):
            hashes *= primes[large, start : start + SAFE_FACTORS].prod(axis=1).astype(object)
        carries[large] = [f"{high:x}" if high else "" for high in hashes >> hashing.LOW_BITS]
        return keys, carries

    def _copy_numbers(self, alphagrams: Words) -> Words:
        """For AABBBC: 1 2 1 2 3 1."""
        nth = np.ones_like(alphagrams)
        for place in range(1, self.length):
            nth[:, place] += nth[:, place - 1] * (alphagrams[:, place] == alphagrams[:, place - 1])
        return nth

    def _masks(self, alphagrams: Words, nth: Words) -> Numbers:
        bits = {
            letter: [self.hasher.bits.get((letter, n), 0) for n in range(self.length + 1)]
            for letter in self.tile_set.letters
        }
        masks: Numbers = self._by_code(bits)[alphagrams, nth].sum(axis=1)
        return masks

    def _ranks(self, alphagrams: Words, nth: Words) -> Numbers:
        blanks = self.tile_set.blanks
        ways = {
            tile.letter: [ways_to_draw(tile.copies, n, blanks) for n in range(self.length + 1)]
            for tile in self.tile_set.tiles
        }
        table = self._by_code(ways, float).reshape(-1, blanks + 1).T.copy()
        # A letter counts once, at its last copy, which knows how many there are.
        needed = nth.copy()
        needed[:, :-1] *= alphagrams[:, :-1] != alphagrams[:, 1:]
        cells = alphagrams.T.astype(np.intp, order="C") * (self.length + 1) + needed.T
        counts = combine((table.take(column, axis=1) for column in cells), blanks)
        return _places(np.argsort(-counts, kind="stable")) + 1


def _places(order: Numbers) -> Numbers:
    """Where each item lands when the items are taken in this order."""
    places = np.empty_like(order)
    places[order] = np.arange(len(order))
    return places


def _hook_text(words: Words, longer: Words | None, places: Numbers, ends: Numbers) -> bytes:
    """ "front:back" for each word, at its place, followed by its end mark."""
    count = len(words)
    # Each character has a sort key: its word's place, then front, colon, back or end.
    keys = [np.arange(count) * 4 + 1, np.arange(count) * 4 + 3]
    characters = [np.full(count, COLON, np.uint8), ends.astype(np.uint8)]
    if longer is not None:
        names = _as_text(words)
        for part, hooks, stems in (
            (0, longer[:, 0], longer[:, 1:]),
            (2, longer[:, -1], longer[:, :-1]),
        ):
            wanted = _as_text(stems)
            found = np.searchsorted(names, wanted).clip(max=count - 1)
            is_word = names[found] == wanted
            keys.append(places[found[is_word]] * 4 + part)
            characters.append(hooks[is_word])
    return np.concatenate(characters)[np.argsort(np.concatenate(keys), kind="stable")].tobytes()
