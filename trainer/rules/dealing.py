"""Dealing a rack that has words worth finding."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from random import Random
from typing import Protocol

from data.errors import UserError
from indexer.tiles import BLANK, Rack, TileSet
from trainer.rules.bag import Requirement, draw
from trainer.rules.rack_round import DEFAULT_TILES, TILES, Puzzle

ENOUGH_WORDS = 25  # for a rack of seven or more
PLAIN_TRIES = 40
BINGO_TRIES = 200
SEEDED_TRIES = 20
MAX_BLANKS = 2


class Words(Protocol):
    name: str
    tile_set: TileSet

    def words(self, rack: Rack, exact: bool = False) -> list[tuple[str, int]]: ...
    def of_length(self, length: int) -> list[str]: ...
    def common_words(self) -> frozenset[str]: ...


@dataclass(frozen=True)
class Deal:
    """What kind of rack to deal. Anything but a size makes it practice."""

    size: int = DEFAULT_TILES
    blanks: int = 0
    bingo: bool = False
    common_only: bool = False
    requirement: Requirement = field(default_factory=Requirement)
    rack: str | None = None

    @property
    def is_plain(self) -> bool:
        return self == Deal(self.size)


def solve(lexicon: Words, rack: Rack, common_only: bool = False) -> Puzzle:
    answers = dict(lexicon.words(rack))
    if common_only:
        common = lexicon.common_words()
        answers = {word: points for word, points in answers.items() if word in common}
    return Puzzle(lexicon.tile_set, rack, answers, common_only)


def deal(lexicon: Words, wanted: Deal, rng: Random) -> Puzzle:
    if wanted.rack is not None:
        return _chosen(lexicon, wanted.rack, wanted.common_only)
    _check(lexicon.tile_set, wanted)
    enough = min(max(1, (wanted.size - 2) ** 2), ENOUGH_WORDS)
    racks = (_fill(lexicon.tile_set, (), wanted, rng) for _ in range(BINGO_TRIES))
    if wanted.bingo:
        racks = (rack for rack in racks if lexicon.words(rack, exact=True))
    best = None
    # A small lexicon may have nothing on any likely rack; then racks are built around its words.
    for source in (islice(racks, PLAIN_TRIES), islice(_seeded(lexicon, wanted, rng), SEEDED_TRIES)):
        for rack in source:
            puzzle = solve(lexicon, rack, wanted.common_only)
            if wanted.bingo and wanted.size not in puzzle.by_length([]):
                continue
            if len(puzzle.answers) >= enough:
                return puzzle
            if len(puzzle.answers) > (len(best.answers) if best else 0):
                best = puzzle
    if best is None:
        what = "uses all" if wanted.bingo else "can be drawn on"
        raise UserError(f"No word of {lexicon.name} {what} {wanted.size} tiles with these options.")
    return best


def deal_around(lexicon: Words, targets: Sequence[Rack], size: int, rng: Random) -> Puzzle:
    """A natural-looking rack that spells the first target, and as many others as fit."""
    tile_set = lexicon.tile_set
    held = Counter(targets[0])
    for target in targets[1:]:
        if (held | Counter(target)).total() < size:  # a tile is left to balance the rack
            held |= Counter(target)
    balanced = Deal(size, requirement=Requirement(size // 3, size // 2, dup_vowels=2))
    return solve(lexicon, _fill(tile_set, tuple(held.elements()), balanced, rng))


def _check(tile_set: TileSet, wanted: Deal) -> None:
    if wanted.size not in TILES:
        raise UserError(f"A round has {TILES[0]} to {TILES[-1]} tiles.")
    if not 0 <= wanted.blanks <= min(MAX_BLANKS, wanted.size - 1):
        raise UserError(f"A rack has at most {MAX_BLANKS} blanks, and at least one letter.")
    if wanted.size - wanted.blanks > len(tile_set.bag(blanks=False)):
        raise UserError(f"The {tile_set.name} tile set has fewer than {wanted.size} tiles.")
    wanted.requirement.check(wanted.size - wanted.blanks)


def _chosen(lexicon: Words, text: str, common_only: bool) -> Puzzle:
    rack = lexicon.tile_set.rack(text)
    if len(rack) not in TILES:
        raise UserError(f"A round has {TILES[0]} to {TILES[-1]} tiles; this rack has {len(rack)}.")
    if rack.count(BLANK) > MAX_BLANKS + 1:
        raise UserError(f"A chosen rack has at most {MAX_BLANKS + 1} blanks.")
    return solve(lexicon, rack, common_only)


def _fill(tile_set: TileSet, held: Rack, wanted: Deal, rng: Random) -> Rack:
    bag = tile_set.bag(blanks=False)
    if held:
        bag = list((Counter(bag) - Counter(held)).elements())
    size = wanted.size - wanted.blanks
    rack = [*held, *draw(tile_set, bag, held, size, wanted.requirement, rng)]
    rack += BLANK * wanted.blanks
    rng.shuffle(rack)
    return tuple(rack)


def _seeded(lexicon: Words, wanted: Deal, rng: Random) -> Iterator[Rack]:
    """Racks built around words of the lexicon, longest words first."""
    tile_set = lexicon.tile_set
    bag = Counter(tile_set.bag(blanks=False))
    for length in range(wanted.size, wanted.size - 1 if wanted.bingo else 0, -1):
        words = lexicon.of_length(length)
        if wanted.common_only:
            words = sorted(lexicon.common_words().intersection(words))
        for word in rng.sample(words, min(len(words), 50 * SEEDED_TRIES)):
            held = rng.sample(tile_set.split(word), min(length, wanted.size - wanted.blanks))
            if Counter(held) <= bag:
                rack = _fill(tile_set, tuple(held), wanted, rng)
                if wanted.requirement.minimums_met(tile_set, rack):
                    yield rack
