"""Running the bag for a duplicate game on a real board."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from random import Random
from typing import Literal

from data.errors import UserError
from indexer.tiles import SUBSCRIPTS, Rack, TileSet
from trainer.rules.bag import Requirement, draw

STRICT_MOVES = 15
SHEET_HEADINGS = ["Move", "Rack", "Played"]
UNITS = {"h": 3600, "m": 60, "s": 1, "ms": 0.001}


@dataclass(frozen=True)
class Table:
    """One moment of the game. The bag is whatever is neither played nor on the rack."""

    phase: Literal["draw", "play", "over"] = "draw"
    move: int = 1
    played: Rack = ()
    kept: Rack = ()
    new: Rack = ()
    draws: int = 0  # so far; with the seed, it fixes the next one
    accepted_at: float = 0
    paused_at: float = 0
    sheet: tuple[
        tuple[str, str], ...
    ] = ()  # each move's rack, as leftovers+new, and its tiles played
    note: str = ""

    @property
    def rack(self) -> Rack:
        return self.kept + self.new

    def moves(self) -> list[tuple[int, str, str]]:
        """Rows under SHEET_HEADINGS."""
        return [(number, *move) for number, move in enumerate(self.sheet, 1)]


@dataclass(frozen=True)
class Duplicate:
    tile_set: TileSet
    seed: str
    size: int = 7
    requirement: Requirement = field(default_factory=Requirement)
    official: bool = False

    def __post_init__(self) -> None:
        self.requirement.check(self.size)
        if self.official:
            Requirement(2, 2).check(self.size)
            if self.requirement.vowels or self.requirement.consonants:
                raise UserError(
                    "--official sets the minimums; leave out --vowels and --consonants."
                )

    def bag(self, table: Table) -> list[str]:
        return list((Counter(self.tile_set.bag()) - Counter(table.played + table.rack)).elements())

    def start(self, draws: int = 0) -> Table:
        return self._draw(Table(draws=draws))

    def accept(self, table: Table, now: float) -> Table:
        return replace(table, phase="play", accepted_at=now, paused_at=0, note="")

    def pause(self, table: Table, now: float) -> Table:
        """Stop the move's clock, or start it again."""
        if table.paused_at:
            return replace(
                table, accepted_at=table.accepted_at + now - table.paused_at, paused_at=0
            )
        return replace(table, paused_at=now)

    def refuse(self, table: Table) -> Table:
        """The new tiles go back; the leftovers stay."""
        return self._draw(replace(table, new=()))

    def reset(self, table: Table) -> Table:
        """Every tile of the rack goes back."""
        return self._draw(replace(table, kept=(), new=()))

    def play(self, table: Table, tiles: Rack) -> Table:
        if not tiles or not Counter(tiles) <= Counter(table.rack):
            raise UserError("Type the tiles that were played, from those on the rack.")
        left = tuple((Counter(table.rack) - Counter(tiles)).elements())
        write = self.tile_set.write
        rack = "+".join(write(part) for part in (table.kept, table.new) if part)
        table = replace(
            table, played=table.played + tiles, sheet=(*table.sheet, (rack, write(tiles)))
        )
        return self._draw(replace(table, move=table.move + 1, kept=left, new=()))

    def _requirement(self, move: int, unplayed: Rack) -> Requirement | None:
        """What this draw must meet, or None when the game is over."""
        if not self.official:
            return self.requirement if unplayed else None
        for each in (2, 1) if move <= STRICT_MOVES else (1,):
            official = replace(self.requirement, vowels=each, consonants=each, wild=True)
            if official.minimums_met(self.tile_set, unplayed):
                return official
        return None

    def _draw(self, table: Table) -> Table:
        tile_set, kept, bag = self.tile_set, table.kept, self.bag(table)
        requirement = self._requirement(table.move, (*kept, *bag))
        if requirement is None:
            return replace(table, phase="over", note=_why_over(tile_set, (*kept, *bag)))
        rng = Random(f"{self.seed}/{table.draws}")
        note = ""
        # Under the competition rules the leftovers get one draw, and go back if it fails.
        first_try = replace(requirement, vowels=0, consonants=0) if self.official else requirement
        new = draw(tile_set, bag, kept, self.size, first_try, rng)
        if self.official and not requirement.minimums_met(tile_set, kept + new):
            note = f"{' '.join(kept + new)} failed the rule, so every tile went back."
            kept, new = (), draw(tile_set, [*bag, *kept], (), self.size, requirement, rng)
        elif not requirement.minimums_met(tile_set, kept + new):
            note = "These leftovers and this bag can't meet the minimums."
        elif not requirement.cap_met(tile_set, kept, new):
            note = "No draw kept to dup-vowels, so it was given up for this one."
        return replace(table, phase="draw", kept=kept, new=new, draws=table.draws + 1, note=note)


def _why_over(tile_set: TileSet, left: Rack) -> str:
    if len(left) < 2:
        return "One tile is left." if left else "Every tile has been played."
    return f"Only {'vowels' if left[0] in tile_set.vowels else 'consonants'} are left."


def take(tile_set: TileSet, rack: Rack, text: str, unfinished: bool = False) -> Rack | None:
    """The rack's tiles that the text names, in any order, or None if it names others.

    With `unfinished`, the text may stop in the middle of a tile, as it does while being typed.
    """

    def match(rest: str, left: Counter[str]) -> Rack | None:
        rest = rest.lstrip(", ")
        if not rest:
            return ()
        for tile in sorted(left, key=len, reverse=True):
            if rest.startswith(tile):
                after = match(rest[len(tile) :], left - Counter([tile]))
                if after is not None:
                    return (tile, *after)
        return () if unfinished and any(tile.startswith(rest) for tile in left) else None

    return match(re.sub("[.-]", "·", tile_set.fold(text)), Counter(rack))


def narrow_points(points: int) -> str:
    """A tile's value as a subscript, with ₓ for 10 so that all are equally wide."""
    return "ₓ" if points == 10 else str(points).translate(SUBSCRIPTS)


def parse_duration(text: str) -> float:
    """Seconds, from the likes of 20s, 1m and 3m20s."""
    parts = re.findall(r"(\d{1,6}(?:\.\d+)?)(h|ms|m|s)", text)
    seconds: float = sum(float(number) * UNITS[unit] for number, unit in parts)
    if "".join(map("".join, parts)) != text or not 0 < seconds <= 86_400:
        raise UserError(f"{text!r} is not a duration such as 20s, 1m or 3m20s, up to 24h.")
    return seconds
