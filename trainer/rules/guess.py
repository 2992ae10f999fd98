"""Guess: six tries at a secret word."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil

from data.errors import UserError
from indexer.tiles import Rack, TileSet

TRIES = 6
LENGTHS = range(4, 9)
DEFAULT_LENGTH = 5
GREEN, YELLOW, GREY = "GY-"
LAYOUTS = {"english": "QWERTYUIOP ASDFGHJKL ZXCVBNM", "french": "AZERTYUIOP QSDFGHJKLM WXCVBN"}
SQUARES = {GREEN: "🟩", YELLOW: "🟨", GREY: "⬛"}
SQUARES_ELSEWHERE = {"🟩": GREEN, "🟧": GREEN, "🟨": YELLOW, "🟦": YELLOW, "⬛": GREY, "⬜": GREY}


def mark(guess: Sequence[str], answer: Sequence[str]) -> str:
    """Greens first; then, from the left, a yellow while an unmatched copy is left."""
    unmatched = [tile for tile, tried in zip(answer, guess, strict=True) if tile != tried]
    marks = ""
    for tried, tile in zip(guess, answer, strict=True):
        if tried == tile:
            marks += GREEN
        elif tried in unmatched:
            unmatched.remove(tried)
            marks += YELLOW
        else:
            marks += GREY
    return marks


def keyboard(tile_set: TileSet) -> list[list[str]]:
    """Rows of keys: the familiar layout where there is one, or else alphabet order."""
    layout = LAYOUTS.get(tile_set.name, "")
    letters = tile_set.letters
    if set(layout) == {*letters, " "}:
        return [list(row) for row in layout.split()]
    a_row = ceil(len(letters) / ceil(len(letters) / 9))
    return [letters[start : start + a_row] for start in range(0, len(letters), a_row)]


def points_for(tries: int | None) -> int:
    """6 for a win at the first try, down to 1 at the sixth; 0 for a loss, which is None."""
    return TRIES + 1 - tries if tries else 0


def tries_for(points: int) -> int | None:
    return TRIES + 1 - points if points else None


@dataclass(frozen=True)
class Grid:
    tile_set: TileSet
    answer: Rack
    hard: bool = False
    guesses: tuple[Rack, ...] = ()

    @property
    def rows(self) -> list[tuple[Rack, str]]:
        return [(guess, mark(guess, self.answer)) for guess in self.guesses]

    @property
    def won(self) -> bool:
        return self.answer in self.guesses

    @property
    def is_decided(self) -> bool:
        return self.won or len(self.guesses) >= TRIES

    @property
    def points(self) -> int:
        return points_for(len(self.guesses) if self.won else None)

    def keys(self) -> dict[str, str]:
        """The best mark that each tried tile has had."""
        seen = [pair for guess, marks in self.rows for pair in zip(guess, marks, strict=True)]
        return dict(sorted(seen, key=lambda pair: (GREY, YELLOW, GREEN).index(pair[1])))

    def objection(self, guess: Rack, is_word: Callable[[str], bool]) -> str | None:
        """Why this entry can't be a try, if it can't."""
        if len(guess) != len(self.answer):
            too = "Too short" if len(guess) < len(self.answer) else "Too long"
            return f"{too}: the word has {len(self.answer)} letters"
        if guess != self.answer and not is_word("".join(guess)):
            return "Not in the word list"
        for earlier, marks in self.rows if self.hard else []:
            for place, tile in enumerate(earlier):
                if marks[place] == GREEN and guess[place] != tile:
                    return f"Hard mode: letter {place + 1} must be {tile}"
            revealed = Counter(tile for tile, m in zip(earlier, marks, strict=True) if m != GREY)
            for tile, copies in revealed.items():
                if guess.count(tile) < copies:
                    needed = tile if copies == 1 else f"{copies} {tile}s"
                    return f"Hard mode: the guess needs {needed}"
        return None

    def share(self, title: str) -> str:
        tries = len(self.guesses) if self.won else "X"
        squares = ["".join(SQUARES[m] for m in marks) for _, marks in self.rows]
        return "\n".join([f"{title} {tries}/{TRIES}{'*' * self.hard}", *squares])


def read_score(text: str) -> int | None:
    """The tries of a game played elsewhere, from "4", "4/6" or "X". None is a loss."""
    found = re.fullmatch(r"([1-6X])(?: ?/ ?6\*?)?", text.strip().upper())
    if not found:
        raise UserError("The score is the number of tries, 1 to 6, or X for a loss.")
    return None if found[1] == "X" else int(found[1])


def puzzle_named(text: str) -> str:
    """ "Wordle 1234" from the heading of a share grid, or "" if it has none."""
    heading = re.search(r"(?i)wordle #?(\d[\d,. \u00a0\u202f]{0,7}?)\W+[1-6X]/6", text)
    return f"Wordle {re.sub('[^0-9]', '', heading[1])}" if heading else ""


def read_share_grid(text: str) -> int | None:
    """The tries that a pasted share grid shows. None is a loss."""
    marks = "".join(SQUARES_ELSEWHERE.get(character, "") for character in text)
    rows = [marks[start : start + 5] for start in range(0, len(marks), 5)]
    if not 1 <= len(rows) <= TRIES or len(marks) % 5:
        raise UserError("A share grid has one to six rows of five coloured squares.")
    won = rows[-1] == GREEN * 5
    if GREEN * 5 in rows[:-1] or not (won or len(rows) == TRIES):
        raise UserError(
            "This grid is not a finished game: it must end all green, or have six rows."
        )
    tries = len(rows) if won else None
    heading = re.search(r"(?<![\d/])[1-6Xx]/6(?![\d/])", text)
    if heading and read_score(heading[0]) != tries:
        raise UserError(f"The heading says {heading[0]}, but the squares show another result.")
    return tries
