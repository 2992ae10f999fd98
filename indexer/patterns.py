"""Word patterns: ? is any tile, * any run of tiles, [ABC] one of these, [^ABC] any other."""

import re

from data.errors import UserError
from indexer.tiles import MAX_RACK, TileSet

MAX_PATTERN = 200
PART = re.compile(r"\[(\^?)([^\]\[]+)\]|([?.*])|([^\]\[?.*]+)|(.)", re.DOTALL)


class Pattern:
    def __init__(self, text: str, tile_set: TileSet) -> None:
        if len(text) > MAX_PATTERN:
            raise UserError(f"A pattern has at most {MAX_PATTERN} characters.")
        self._encode = tile_set.encode
        self.fixed: tuple[str, ...] = ()  # tiles that every match has
        self.like = ""  # for SQL, which counts letters and not tiles, so it lets more through
        runs: list[list[str]] = [[]]  # one expression a tile, between the stars
        for negated, choices, wild, letters, stray in PART.findall(tile_set.fold(text).strip()):
            if stray:
                raise UserError(f"The pattern has a stray {stray}; write choices as [ABC].")
            parts = (choices or letters).replace(",", " ").split()
            tiles = [tile for part in parts for tile in tile_set.split(part)]
            tile_set.check(tiles)
            codes = [re.escape(tile_set.codes.get(tile, "!")) for tile in tiles]
            self.like += "".join(tiles) if letters else "%" * (not self.like.endswith("%"))
            if letters:
                self.fixed += tuple(tiles)
                runs[-1] += codes
            elif wild == "*":
                runs.append([])
            else:
                runs[-1].append(f"[{negated}!{''.join(codes)}]" if choices else ".")
        self.shortest = sum(map(len, runs))
        self.longest = MAX_RACK if len(runs) > 1 else self.shortest
        first, *others = map("".join, runs)
        # Each middle run takes its first fit for good, so many stars can't multiply the work.
        middle = "".join(f"(?>.*?{run})" for run in others[:-1])
        self._expression = re.compile(first + middle + (f".*{others[-1]}" if others else ""))

    def matches(self, word: str) -> bool:
        return self._expression.fullmatch(self._encode(word)) is not None
