"""After a game of Guess: what each try left, and which try would have left the fewest."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from indexer.tiles import Rack
from trainer.rules.guess import GREEN, GREY, YELLOW, Grid, mark

# Tries times candidates that one step weighs. Past it, only the tries with the most telling
# letters are weighed, which keeps a review under a second.
MAX_PAIRS = 25_000_000
DIGITS = {GREY: 0, YELLOW: 1, GREEN: 2}


@dataclass(frozen=True)
class Step:
    guess: str
    before: int
    after: int
    leaves: float  # on average, over the candidates before this try
    best: str
    best_leaves: float


HEADINGS = ["Try", "Words left", "On average", "Best try", "On average"]


def table(steps: Sequence[Step]) -> list[list[str]]:
    """Rows under HEADINGS."""
    return [
        [
            step.guess,
            f"{step.before:,} → {step.after:,}",
            f"{step.leaves:.0f}",
            step.best,
            f"{step.best_leaves:.0f}",
        ]
        for step in steps
    ]


def review(grid: Grid, candidates: Sequence[Rack], allowed: Sequence[Rack]) -> list[Step]:
    left = sorted({*candidates, grid.answer})
    steps = []
    for number, (guess, marks) in enumerate(grid.rows):
        if grid.hard and number:
            so_far = replace(grid, guesses=grid.guesses[number - 1 : number])
            shown = {tile for tile, m in zip(*so_far.rows[0], strict=True) if m != GREY}
            likely = (word for word in allowed if shown.issubset(word))
            allowed = [word for word in likely if not so_far.objection(word, bool)]
        best, fewest = best_try(left, allowed)
        patterns = [mark(guess, word) for word in left]
        leaves = sum(size * size for size in Counter(patterns).values()) / len(left)
        after = [word for word, pattern in zip(left, patterns, strict=True) if pattern == marks]
        steps.append(Step("".join(guess), len(left), len(after), leaves, "".join(best), fewest))
        left = after
    return steps


def best_try(candidates: Sequence[Rack], allowed: Sequence[Rack]) -> tuple[Rack, float]:
    """The try that leaves the fewest candidates on average; a candidate wins a tie."""
    count = len(candidates)
    if count <= 2:
        return candidates[0], 1.0
    marker = _Marker(candidates)
    tries = list(dict.fromkeys([*candidates, *allowed]))
    most = min(MAX_PAIRS // count, 15_000)
    if len(tries) > most:
        having = Counter(tile for word in candidates for tile in set(word))
        telling = Counter({tile: n * (count - n) for tile, n in having.items()})
        kept = set(sorted(tries, key=lambda word: -sum(map(telling.__getitem__, set(word))))[:most])
        tries = [word for word in tries if word in kept or (count < 100 and word in candidates)]
    best, fewest = tries[0], count * count
    for word in tries:
        sizes = np.bincount(marker.patterns(word))
        if (total := int(sizes @ sizes)) < fewest:
            best, fewest = word, total
            if total == count:
                break
    return best, fewest / count


class _Marker:
    """Marks one try against every candidate at once, each pattern as a number in base 3.

    A letter's marks depend only on where that letter stands in the try and in the answer, so a
    pattern is the sum of parts that many tries share.
    """

    def __init__(self, candidates: Sequence[Rack]) -> None:
        self.length = len(candidates[0])
        self._nothing = np.zeros(len(candidates), np.intp)
        self._places: dict[str, NDArray[np.intp]] = {}
        for row, word in enumerate(candidates):
            for tile, places in _places(word).items():
                if tile not in self._places:
                    self._places[tile] = self._nothing.copy()
                self._places[tile][row] = places
        self._parts: dict[tuple[str, int], NDArray[np.uint16]] = {}

    def patterns(self, word: Rack) -> NDArray[np.uint16]:
        total: NDArray[np.uint16] | None = None
        for key in _places(word).items():
            if key not in self._parts:
                in_answers = self._places.get(key[0], self._nothing)
                self._parts[key] = _letter_patterns(key[1], self.length)[in_answers]
            total = self._parts[key] if total is None else total + self._parts[key]
        assert total is not None
        return total


def _places(word: Rack) -> dict[str, int]:
    """Where each tile stands, as bits."""
    places: dict[str, int] = {}
    for place, tile in enumerate(word):
        places[tile] = places.get(tile, 0) | 1 << place
    return places


@cache
def _letter_patterns(in_try: int, length: int) -> NDArray[np.uint16]:
    """One letter's share of the pattern, for each set of places it could have in the answer."""

    def word(places: int, filler: str) -> list[str]:
        return ["letter" if places >> place & 1 else filler for place in range(length)]

    guess = word(in_try, "tried")
    marks = (mark(guess, word(in_answer, "secret")) for in_answer in range(1 << length))
    return np.array([sum(DIGITS[m] * 3**i for i, m in enumerate(ms)) for ms in marks], np.uint16)
