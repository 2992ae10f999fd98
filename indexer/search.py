"""Study searches: every word that meets all of some conditions.

SQL narrows the groups by length, mask, points and rank; Python tests what is left exactly.
"""

import heapq
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, groupby, islice
from math import comb
from typing import Any, NamedTuple

from data.errors import UserError
from indexer.lexicon import Lexicon
from indexer.patterns import Pattern
from indexer.probability import combinations
from indexer.stored_groups import of_length
from indexer.tiles import BLANK, Rack

MAX_PROBED_WORDS = 20_000


class Span(NamedTuple):
    least: int
    most: int

    @classmethod
    def parse(cls, text: str) -> "Span":
        """ "7", "7-8", "7-" or "-8"."""
        found = re.fullmatch(r"(\d{1,9})?(?:([-–]|\.\.)(\d{1,9})?)?", text.replace(" ", ""))
        if not found or not (found[1] or found[3]):
            raise UserError(f"{text!r} is not a number or a range such as 7-8.")
        span = cls(int(found[1] or 0), int((found[3] or 10**9) if found[2] else found[1]))
        if span.least > span.most:
            raise UserError(f"The range {text} runs backwards.")
        return span

    def holds(self, number: int) -> bool:
        return self.least <= number <= self.most


@dataclass(frozen=True)
class Query:
    pattern: str | None = None
    anagram: str | None = None
    subanagram: str | None = None
    length: Span | None = None
    includes: str | None = None
    excludes: str | None = None
    front_hook: str | None = None
    back_hook: str | None = None
    anagrams: Span | None = None  # the words of the group, this one included
    vowels: Span | None = None
    distinct: Span | None = None
    points: Span | None = None
    probability: Span | None = None
    most_probable: int | None = None
    in_lexicon: Lexicon | None = None
    not_in_lexicon: Lexicon | None = None
    common: bool = False
    definition: str | None = None
    among: frozenset[str] | None = None  # these words only


class Match(NamedTuple):
    word: str
    length: int
    points: int
    probability_rank: int
    anagrams: int
    hooks: str  # for Lexicon.read_hooks


def search(lexicon: Lexicon, query: Query) -> Iterator[Match]:
    """Matches by length, then in alphabet order, or most probable first if that was asked about.

    Found a length at a time, so a caller that wants only the first few pays only for those.
    """
    matches = _Search(lexicon, query).run()
    if query.most_probable is None:
        return matches
    return iter(_most_probable(lexicon, matches, query.most_probable))


def described(lexicon: Lexicon, matches: Iterable[Match]) -> Iterator[dict[str, Any]]:
    """Matches as plain values, with their hooks and definitions."""
    matches = iter(matches)
    while batch := list(islice(matches, 2000)):
        definitions = lexicon.definitions(match.word for match in batch)
        for match in batch:
            front, back = lexicon.read_hooks(match.hooks)
            yield {
                "word": match.word,
                "length": match.length,
                "points": match.points,
                "probability_rank": match.probability_rank,
                "anagrams": match.anagrams,
                "front_hooks": front,
                "back_hooks": back,
                "definition": definitions.get(match.word),
            }


def _most_probable(lexicon: Lexicon, matches: Iterator[Match], count: int) -> list[Match]:
    tile_set = lexicon.tile_set

    def chance(match: Match) -> float:
        ways = combinations(tile_set, tile_set.split(match.word))
        return ways / max(1, comb(tile_set.total, match.length))

    # Ranks compare only within a length, so the best of each length are weighed again.
    lengths = [list(islice(same, count)) for _, same in groupby(matches, lambda m: m.length)]
    return lengths[0] if len(lengths) == 1 else heapq.nlargest(count, chain(*lengths), chance)


class _Search:
    def __init__(self, lexicon: Lexicon, query: Query) -> None:
        self.lexicon, self.query = lexicon, query
        self.tile_set, self.hasher = lexicon.tile_set, lexicon.finder.hasher
        self.lengths = sorted(lexicon.groups_by_length)
        self.conditions: list[str] = []
        self.values: list[Any] = []
        self.tests: list[Callable[[Match], object]] = []
        self.among = query.among  # the words that can still match, where those are known
        self._limit_lengths(query.length)
        self._add_spelling()
        self._add_numbers()
        self._add_word_sets()
        for side, wanted in enumerate((query.front_hook, query.back_hook)):
            if wanted:
                self._add_hook(side, wanted)
        narrowed = (
            self.conditions
            or self.tests
            or self.among is not None
            or query.in_lexicon
            or query.not_in_lexicon
        )
        if query.most_probable and not narrowed:
            self.conditions.append(f"rank <= {query.most_probable:d}")

    def run(self) -> Iterator[Match]:
        query = self.query
        order = self.tile_set.sort_key or str
        among = self.among
        for length, place in self._places():
            condition = " AND ".join([place, *self.conditions])
            rows = self.lexicon.stored.select("words, hooks, points, rank", condition, self.values)
            matches = [
                Match(word, length, points, rank, words.count(" ") + 1, hook)
                for words, hooks, points, rank in rows
                for word, hook in zip(words.split(), hooks.split(), strict=True)
                if among is None or word in among
            ]
            for test in self.tests:
                matches = list(filter(test, matches))
            for other, wanted in ((query.in_lexicon, True), (query.not_in_lexicon, False)):
                if other:
                    there = other.valid(match.word for match in matches)
                    matches = [match for match in matches if (match.word in there) == wanted]
            matches.sort(key=lambda match: order(match.word))
            if query.probability or query.most_probable:
                matches.sort(key=lambda match: match.probability_rank)
            yield from matches

    def _places(self) -> list[tuple[int, str]]:
        """SQL for where to look at each length: a few known words by key, or else everywhere."""
        if self.among is None or len(self.among) > MAX_PROBED_WORDS:
            return [(length, of_length(length, length)) for length in self.lengths]
        keys = defaultdict(set)
        for tiles in filter(self.tile_set.has_tiles, map(self.tile_set.split, self.among)):
            keys[len(tiles)].add(str(self.hasher.key(tiles)))
        return [(n, f"key IN ({','.join(keys[n])})") for n in self.lengths if n in keys]

    def _keep_only(self, words: Iterable[str]) -> None:
        self.among = frozenset(words) if self.among is None else self.among.intersection(words)

    def _limit_lengths(self, span: Span | None) -> None:
        self.lengths = [length for length in self.lengths if not span or span.holds(length)]

    def _test_tiles(self, test: Callable[[Rack], object]) -> None:
        self.tests.append(lambda match: test(self.tile_set.split(match.word)))

    def _letters(self, text: str) -> Rack:
        """Tiles for a condition on letters, of which there may be more than a rack holds."""
        tiles = self.tile_set.read(text)
        self.tile_set.check(tiles)
        return tuple(tile for tile in tiles if tile != BLANK)

    def _require(self, tiles: Rack) -> None:
        if mask := self.hasher.mask(tiles):
            self.conditions.append(f"(mask & {mask}) = {mask}")

    def _add_spelling(self) -> None:
        query, tile_set = self.query, self.tile_set
        if query.pattern:
            pattern = Pattern(query.pattern, tile_set)
            self._limit_lengths(Span(pattern.shortest, pattern.longest))
            self._require(pattern.fixed)
            self.conditions.append(
                f"(' ' || words || ' ') LIKE {self.lexicon.stored.db.placeholder}"
            )
            self.values.append(f"% {pattern.like} %")
            self.tests.append(lambda match: pattern.matches(match.word))
        if set("*[") & set(f"{query.anagram}{query.subanagram}"):
            raise UserError('An anagram takes only letters and ?; for *, use "includes".')
        if query.anagram:
            self._add_rack(tile_set.rack(query.anagram), exact=True)
        if query.subanagram:
            self._add_rack(tile_set.rack(query.subanagram), exact=False)
        if query.includes:
            needed = Counter(self._letters(query.includes))
            self._require(tuple(needed.elements()))
            self._test_tiles(lambda tiles: all(tiles.count(x) >= n for x, n in needed.items()))
        if query.excludes:
            banned = self.hasher.mask(tuple(set(self._letters(query.excludes))))
            self.conditions.append(f"(mask & {banned}) = 0")

    def _add_rack(self, rack: Rack, exact: bool) -> None:
        self._limit_lengths(Span(len(rack) if exact else 1, len(rack)))
        self._keep_only(word for word, _ in self.lexicon.words(rack, exact))

    def _add_numbers(self) -> None:
        query = self.query
        in_group = "length(words) - length(replace(words, ' ', '')) + 1"
        spans = {"points": query.points, "rank": query.probability, in_group: query.anagrams}
        for column, span in spans.items():
            if span:
                self.conditions.append(f"{column} BETWEEN {span.least:d} AND {span.most:d}")
        if vowels := query.vowels:
            is_vowel = self.tile_set.vowels.__contains__
            self._test_tiles(lambda tiles: vowels.holds(sum(map(is_vowel, tiles))))
        if distinct := query.distinct:
            self._test_tiles(lambda tiles: distinct.holds(len(set(tiles))))

    def _add_word_sets(self) -> None:
        if self.query.common:
            self._keep_only(self.lexicon.common_words())
        if self.query.definition:
            self._keep_only(self.lexicon.defined_with(self.query.definition))

    def _add_hook(self, side: int, wanted: str) -> None:
        """Words that take one of these tiles as a hook; "?" stands for all."""
        letters = self.tile_set.letters if wanted == BLANK else self._letters(wanted)
        codes = {self.tile_set.codes[letter] for letter in letters}
        self.conditions.append("hooks <> ':'")
        self.tests.append(lambda match: not codes.isdisjoint(match.hooks.split(":")[side]))
