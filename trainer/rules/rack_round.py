"""The rack round: judging entries and scoring them."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum

from indexer.text_files import printable
from indexer.tiles import BLANK, Rack, TileSet

TILES = range(2, 16)
SECONDS = range(1, 601)
DEFAULT_TILES = 7
DEFAULT_SECONDS = 20
GRACE_SECONDS = 2  # for a word typed in time in a browser to arrive
MAX_ENTRY_LENGTH = 64


class Verdict(StrEnum):
    VALID = "valid"
    REPEAT = "already found"
    NOT_A_WORD = "not a word"
    NOT_COMMON = "not a common word"
    NOT_ON_RACK = "not on this rack"
    LATE = "too late"
    OVER_LIMIT = "too many entries"


WRONG = (Verdict.NOT_A_WORD, Verdict.NOT_COMMON, Verdict.NOT_ON_RACK)


@dataclass(frozen=True)
class Entry:
    number: int
    text: str
    verdict: Verdict
    points: int
    seconds: float


@dataclass(frozen=True)
class Limits:
    entries: int
    wrong: int

    @classmethod
    def in_browser(cls, seconds: int) -> "Limits":
        """Beyond the fastest typist, and far too few to find words by trying permutations."""
        return cls(entries=40 + 4 * seconds, wrong=20 + max(20, seconds))


TERMINAL_LIMITS = Limits(entries=100_000, wrong=100_000)


@dataclass(frozen=True)
class Puzzle:
    tile_set: TileSet
    rack: Rack
    answers: Mapping[str, int]  # each word's points, best first
    common_only: bool = False

    @property
    def possible(self) -> int:
        return sum(self.answers.values())

    def judge(self, text: str, found: Collection[str]) -> tuple[str, Verdict, int]:
        """An entry as it is kept, with its verdict and points."""
        tiles = self.tile_set.spell(text[:MAX_ENTRY_LENGTH])
        word = printable("".join(tiles))
        if word in found:
            return word, Verdict.REPEAT, 0
        if word in self.answers:
            return word, Verdict.VALID, self.answers[word]
        lacking = (Counter(tiles) - Counter(self.rack)).total()
        if lacking > self.rack.count(BLANK) or not self.tile_set.has_tiles(tiles):
            return word, Verdict.NOT_ON_RACK, 0
        return word, Verdict.NOT_COMMON if self.common_only else Verdict.NOT_A_WORD, 0

    def best_first(self, words: Collection[str]) -> list[str]:
        words = set(words)
        return [word for word in self.answers if word in words]

    def missed(self, found: Iterable[str]) -> list[str]:
        found = set(found)
        return [word for word in self.answers if word not in found]

    def by_length(self, found: Iterable[str]) -> dict[int, tuple[int, int]]:
        """For each length, the words found and the words there are."""
        have, there = (
            Counter(len(self.tile_set.split(word)) for word in words)
            for words in (found, self.answers)
        )
        return {length: (have[length], there[length]) for length in sorted(there)}

    def scored(self, word: str) -> str:
        """R₁O₁B₃E₁D₂ (8), with 0 under a letter that a blank stands in for."""
        left = Counter(self.rack)
        tiles, values = self.tile_set.split(word), []
        for tile in tiles:
            values.append(self.tile_set.points[tile] if left[tile] > 0 else 0)
            left[tile] -= 1
        return f"{self.tile_set.subscripted(tiles, values)} ({self.answers[word]})"


def share(score: float, possible: float) -> int:
    """A whole percentage."""
    return round(100 * score / possible) if possible else 0
