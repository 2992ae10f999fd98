"""A tile set: its tiles, and how text is spelt with them."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

from data.errors import UserError

BLANK = "?"
MAX_RACK = 21
FIRST_CODE = 0x3B  # a tile's code is one character, counted from here in alphabet order
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
# Letters that Unicode does not take apart into a base and a mark.
PLAIN_FORMS = {"Æ": "AE", "Œ": "OE", "ẞ": "SS", "Ø": "O"}
INVISIBLE = "\ufeff\u200b\u200e\u200f\u00ad"

Rack = tuple[str, ...]


class Tile(NamedTuple):
    letter: str
    copies: int
    points: int


class _Table(dict[int, str]):
    """A table for `str.translate` that works out each character when it first meets it."""

    def __init__(self, convert: Callable[[str], str]) -> None:
        self.convert = convert

    def __missing__(self, code: int) -> str:
        return self.setdefault(code, self.convert(chr(code)))


class TileSet:
    """Built from the content of a tile set file; see `indexer.tile_files`."""

    def __init__(self, name: str, spec: Mapping[str, Any]) -> None:
        self.name = name
        self.spec = {**spec, "name": name}
        self.native_name: str = spec.get("native_name") or name
        self.blanks: int = spec["blanks"]
        self.tiles = [Tile(*tile) for tile in spec["tiles"]]
        self.letters = [tile.letter for tile in self.tiles]
        self.vowels = frozenset(spec["vowels"])
        self.points = {tile.letter: tile.points for tile in self.tiles} | {BLANK: 0}
        self.copies = {tile.letter: tile.copies for tile in self.tiles} | {BLANK: self.blanks}
        self.total = sum(self.copies.values())
        self.order = {letter: place for place, letter in enumerate([*self.letters, BLANK])}
        self.codes = {letter: chr(FIRST_CODE + self.order[letter]) for letter in self.letters}
        self.long_letters = sorted((x for x in self.letters if len(x) > 1), key=len, reverse=True)
        self._characters = set("".join(self.letters))
        self.replacements: Mapping[str, str] = spec.get("replace", {})
        self._phrases = [(old, new) for old, new in self.replacements.items() if len(old) > 1]
        self._folding = _Table(self._fold_character)
        self._decoding = str.maketrans({code: letter for letter, code in self.codes.items()})
        natural = not self.long_letters and self.letters == sorted(self.letters)
        self.sort_key: Callable[[str], str] | None = None if natural else self.encode

    def fold(self, text: str) -> str:
        """Text in capitals, without the marks that this language ignores."""
        text = unicodedata.normalize("NFC", text).translate(self._folding)
        for old, new in self._phrases:
            text = text.replace(old, new)
        return text

    def _fold_character(self, character: str) -> str:
        if character in INVISIBLE:
            return ""
        if character in self.replacements:
            return self.replacements[character]
        if character in self._characters:
            return character
        # Opens ligatures and wide forms too.
        upper = unicodedata.normalize("NFKC", character.upper())
        if upper != character and character.isalpha():
            return "".join(map(self._fold_character, upper))
        if not self.spec.get("ignore_marks", True):
            return character
        if unicodedata.combining(character):
            return ""
        # One mark at a time, so that Ǻ stops at Å where Å is a tile.
        if unmarked := unicodedata.normalize("NFD", character)[:-1]:
            return "".join(map(self._fold_character, unicodedata.normalize("NFC", unmarked)))
        return PLAIN_FORMS.get(character, character)

    def split(self, folded: str) -> Rack:
        """Folded text as tiles, longest first from the left. A letter without a tile is kept."""
        return tuple(self._splitter.findall(folded) if self.long_letters else folded)

    @cached_property
    def _splitter(self) -> re.Pattern[str]:
        return re.compile("|".join([*map(re.escape, self.long_letters), "."]), re.DOTALL)

    def spell(self, text: str) -> Rack:
        """The tiles of a word as someone typed it."""
        return self.split(self.fold(text).strip())

    def read(self, text: str) -> Rack:
        """Loose tiles, unchecked. Commas or spaces keep C,H apart from CH."""
        parts = self.fold(text).replace(",", " ").split()
        return tuple(chain.from_iterable(map(self.split, parts)))

    def rack(self, text: str) -> Rack:
        """As `read`, but refuses what can't be a rack."""
        tiles = self.read(text)
        if not tiles:
            raise UserError("The rack is empty; give some letters, such as AEINRST.")
        if len(tiles) > MAX_RACK:
            raise UserError(f"A rack has at most {MAX_RACK} tiles; this one has {len(tiles)}.")
        self.check(tiles)
        return tiles

    def check(self, tiles: Iterable[str]) -> None:
        if unknown := sorted(set(tiles).difference(self.points)):
            names = ", ".join(tile if tile.isprintable() else ascii(tile) for tile in unknown)
            raise UserError(f"The {self.name} tile set has no tile for {names}.")

    def has_tiles(self, word: Sequence[str]) -> bool:
        return bool(word) and all(tile in self.codes for tile in word)

    def write(self, rack: Sequence[str]) -> str:
        """A rack as text that `read` reads back as the same tiles."""
        joined = "".join(rack)
        return joined if self.split(joined) == tuple(rack) else ",".join(rack)

    def arrange(self, tiles: Iterable[str]) -> Rack:
        return tuple(sorted(tiles, key=self.order.__getitem__))

    def alphagram(self, tiles: Iterable[str]) -> str:
        return self.write(self.arrange(tiles))

    def bag(self, blanks: bool = True) -> list[str]:
        letters = [*self.letters, BLANK] if blanks else self.letters
        return [letter for letter in letters for _ in range(self.copies[letter])]

    def subscripted(self, tiles: Iterable[str], values: Iterable[int] | None = None) -> str:
        """R₁O₁B₃E₁D₂"""
        tiles = list(tiles)
        values = values or (self.points[tile] for tile in tiles)
        return "".join(
            tile + str(value).translate(SUBSCRIPTS)
            for tile, value in zip(tiles, values, strict=True)
        )

    def encode(self, folded: str) -> str:
        """One code a tile, so that length and order are the tiles'. "!" is a letter without one."""
        for_long = self._long_codes
        if for_long:
            folded = self._long_finder.sub(lambda found: for_long[found[0]], folded)
        return folded.translate(self._encoding)

    def decode(self, codes: str) -> str:
        return codes.translate(self._decoding)

    @cached_property
    def _long_codes(self) -> dict[str, str]:
        # Lone surrogates stand in for long tiles, because decoded text never holds one.
        return {letter: chr(0xD800 + place) for place, letter in enumerate(self.long_letters)}

    @cached_property
    def _long_finder(self) -> re.Pattern[str]:
        return re.compile("|".join(map(re.escape, self.long_letters)))

    @cached_property
    def _encoding(self) -> _Table:
        known = {self._long_codes.get(x, x): code for x, code in self.codes.items()} | {"\n": "\n"}
        return _Table(lambda character: known.get(character, "!"))
