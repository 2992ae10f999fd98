"""Where a player's points go, and which words are most worth learning."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from indexer.probability import chance_on_rack
from indexer.tiles import Rack, TileSet
from trainer.rules.rack_round import DEFAULT_TILES, share

MIN_ROUNDS = 5
MIN_CHANCES = 5  # times that a kind of word must have come up before we speak of it
HIGH_VALUE = 4
WEIGHED_WORDS = 1500  # the shortest missed words; longer ones are too rare to come first
SHOWN = 6


class Played(NamedTuple):
    answers: Mapping[str, int]
    found: Collection[str]


@dataclass
class Tally:
    """How often each word could have been played, and how often it was."""

    rounds: int = 0
    offered: Counter[str] = field(default_factory=Counter)
    found: Counter[str] = field(default_factory=Counter)

    @classmethod
    def of(cls, rounds: Iterable[Played]) -> "Tally":
        tally = cls()
        for played in rounds:
            tally.rounds += 1
            tally.offered.update(played.answers.keys())
            tally.found.update(played.found)
        return tally


class Slice(NamedTuple):
    label: str
    found: int  # points
    lost: int

    @property
    def share(self) -> int:
        return share(self.found, self.found + self.lost)


class Lesson(NamedTuple):
    alphagram: Rack
    words: list[str]
    worth: float  # points that it would add to an average rack


def lessons(tile_set: TileSet, tally: Tally) -> list[Lesson]:
    """Missed words by alphagram, those most often playable and best scoring first."""
    missed = [word for word, times in tally.offered.items() if 2 * tally.found[word] < times]
    groups: dict[Rack, list[str]] = defaultdict(list)
    for word in sorted(missed, key=lambda w: (len(w), -tally.offered[w], w))[:WEIGHED_WORDS]:
        groups[tile_set.arrange(tile_set.split(word))].append(word)
    found = []
    for tiles, words in groups.items():
        chance = chance_on_rack(tile_set, tiles, max(DEFAULT_TILES, len(tiles)))
        unknown = sum(1 - tally.found[word] / tally.offered[word] for word in words)
        points = sum(tile_set.points[tile] for tile in tiles)
        found.append(Lesson(tiles, words, chance * points * unknown))
    return sorted(found, key=lambda lesson: -lesson.worth)


@dataclass(frozen=True)
class Diagnosis:
    rounds: int
    by_length: Sequence[Slice] = ()
    by_letter: Sequence[Slice] = ()
    by_beginning: Sequence[Slice] = ()
    by_ending: Sequence[Slice] = ()
    non_words: Sequence[tuple[str, int]] = ()
    learn: Sequence[str] = ()

    def charts(self) -> dict[str, Sequence[Slice]]:
        charts = {
            "By word length": self.by_length,
            "By high-value letter": self.by_letter,
            "By beginning": self.by_beginning,
            "By ending": self.by_ending,
        }
        return {title: slices for title, slices in charts.items() if slices}

    def sentences(self) -> list[str]:
        if self.rounds < MIN_ROUNDS:
            return [
                f"That is too little play to go on: the coach needs {MIN_ROUNDS} rack rounds, "
                f"and has {self.rounds}."
            ]
        found = sum(part.found for part in self.by_length)
        lost = sum(part.lost for part in self.by_length)
        said = [
            f"In your last {self.rounds} rounds you took {share(found, found + lost)}% "
            "of the points on offer."
        ]
        for slices, subject in (
            (self.by_length, "Words of {} letters cost you the most"),
            (self.by_letter, "Of the high-value letters, {} costs you the most"),
            (self.by_beginning, "Your costliest beginning is {}"),
            (self.by_ending, "Your costliest ending is {}"),
        ):
            worst = max(slices, key=lambda part: part.lost, default=None)
            if worst and worst.lost:
                cost = f"{worst.lost / self.rounds:.1f} points a round, {worst.share}% found"
                said.append(f"{subject.format(worst.label)} ({cost}).")
        if self.non_words:
            tried = ", ".join(f"{word} ({times} times)" for word, times in self.non_words)
            said.append(f"You keep trying these, which are not words: {tried}.")
        if self.learn:
            said.append("Learn short words first: they fit the most racks.")
        return said


def diagnose(tile_set: TileSet, tally: Tally, non_words: Counter[str]) -> Diagnosis:
    if tally.rounds < MIN_ROUNDS:
        return Diagnosis(tally.rounds)
    spelt = {word: tile_set.split(word) for word in tally.offered}
    points = {word: sum(map(tile_set.points.__getitem__, tiles)) for word, tiles in spelt.items()}
    high = {tile.letter for tile in tile_set.tiles if tile.points >= HIGH_VALUE}

    def slices(labels: Callable[[Rack], Iterable[str]], least: int = MIN_CHANCES) -> list[Slice]:
        sums: dict[str, list[int]] = defaultdict(lambda: [0, 0, 0])
        for word, times in tally.offered.items():
            taken = tally.found.get(word, 0)
            for label in labels(spelt[word]):
                row = sums[label]
                row[0] += times
                row[1] += taken * points[word]
                row[2] += (times - taken) * points[word]
        parts = [Slice(label, *row[1:]) for label, row in sums.items() if row[0] >= least]
        return sorted(parts, key=lambda part: (-part.lost, part.label))

    def affixes(tiles: Rack) -> list[int]:
        return [size for size in (2, 3) if len(tiles) >= size + 2]

    return Diagnosis(
        rounds=tally.rounds,
        by_length=sorted(slices(lambda tiles: [str(len(tiles))], 1), key=lambda s: int(s.label)),
        by_letter=slices(high.intersection)[:SHOWN],
        by_beginning=slices(lambda t: ["".join(t[:n]) + "-" for n in affixes(t)])[:SHOWN],
        by_ending=slices(lambda t: ["-" + "".join(t[-n:]) for n in affixes(t)])[:SHOWN],
        non_words=[pair for pair in non_words.most_common(SHOWN) if pair[1] > 1],
        learn=[word for lesson in lessons(tile_set, tally) for word in lesson.words][:10],
    )
