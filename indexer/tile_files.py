"""Tile sets from files: the bundled ones, and a user's own in the same format."""

import json
import unicodedata
from functools import cache
from pathlib import Path
from typing import Any

from data import bundled
from data.errors import UserError
from indexer.tiles import TileSet

MAX_LETTERS = 60
MAX_TILES = 500
MAX_BLANKS = 10


def tile_set_names() -> list[str]:
    return sorted(path.stem for path in bundled.TILE_SETS.glob("*.json"))


@cache
def _bundled(name: str) -> TileSet:
    return TileSet(name, json.loads((bundled.TILE_SETS / f"{name}.json").read_bytes()))


def load_tile_set(name_or_path: str) -> TileSet:
    if name_or_path.lower() in tile_set_names():
        return _bundled(name_or_path.lower())
    path = Path(name_or_path)
    if not path.is_file():
        raise UserError(
            f"There is no tile set or file called {name_or_path}; "
            "`primerack distributions` lists the tile sets."
        )
    try:
        return TileSet(path.stem, _checked(json.loads(path.read_bytes())))
    except UnicodeError:
        raise UserError(f"{path} is not a tile set: save it as UTF-8.") from None
    except (ValueError, OSError) as error:
        raise UserError(f"{path} is not a tile set: {error}.") from None


def _need(condition: object, problem: str) -> None:
    if not condition:
        raise ValueError(problem)


def _is_number(value: Any, least: int, most: int) -> bool:
    return type(value) is int and least <= value <= most


def _letter(value: Any) -> str:
    _need(isinstance(value, str), f"{value!r} is not a letter")
    letter = unicodedata.normalize("NFC", value.strip())
    letter = letter.upper() if len(letter.upper()) == len(letter) else letter
    usable = 1 <= len(letter) <= 3 and all(c.isalpha() or c in "'·" for c in letter)
    _need(usable, f"{value!r} is not a tile of 1 to 3 letters")
    return letter


def _checked(spec: Any) -> dict[str, Any]:
    _need(isinstance(spec, dict), "it must hold one JSON object")
    for key in ("tiles", "vowels"):
        _need(isinstance(spec.get(key), list), f'"{key}" must be a list')
    tiles: list[list[Any]] = []
    for tile in spec["tiles"]:
        shaped = isinstance(tile, list) and len(tile) == 3
        _need(
            shaped and _is_number(tile[1], 1, MAX_TILES) and _is_number(tile[2], 0, 99),
            f"{tile!r} is not [letter, count from 1, points from 0 to 99]",
        )
        tiles.append([_letter(tile[0]), *tile[1:]])
    letters = [tile[0] for tile in tiles]
    _need(2 <= len(letters) <= MAX_LETTERS, f"it must have 2 to {MAX_LETTERS} different tiles")
    for letter in letters:
        _need(letters.count(letter) == 1, f"{letter} is listed twice")
    total: int = sum(count for _, count, _ in tiles)
    _need(total <= MAX_TILES, f"it has more than {MAX_TILES} tiles")
    vowels = [_letter(vowel) for vowel in spec["vowels"]]
    for vowel in vowels:
        _need(vowel in letters, f"the vowel {vowel} is not among the tiles")
    checked: dict[str, Any] = {"blanks": 2, "ignore_marks": True, "replace": {}, "native_name": ""}
    checked |= {key: spec[key] for key in checked if key in spec}
    _need(_is_number(checked["blanks"], 0, MAX_BLANKS), f'"blanks" must be 0 to {MAX_BLANKS}')
    _need(isinstance(checked["ignore_marks"], bool), '"ignore_marks" must be true or false')
    replace, name = checked["replace"], checked["native_name"]
    _need(isinstance(replace, dict), '"replace" must map text to text')
    for old, new in replace.items():
        usable = old and isinstance(new, str) and (old + new).isprintable()
        _need(usable, f'"replace" can not turn {old!r} into {new!r}')
    _need(isinstance(name, str) and name.isprintable(), '"native_name" must be plain text')
    return checked | {"tiles": tiles, "vowels": vowels}
