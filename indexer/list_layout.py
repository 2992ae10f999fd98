"""Telling from a word list's first lines how it is laid out: titles, columns, definitions."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from data.errors import UserError

SAMPLE = 500
MAX_TITLE_LINES = 5
HEADINGS = ("word", "words", "wordlist")
PADDING = " \t\u00a0\ufeff"
# A word, maybe quoted; then a space, or the mark between columns; then the rest.
LINE = re.compile(r"""(?:"([^"]*)"|([^\s,;]*))(?:[^\S\t]*([\t,;]))?\s*(.*)""", re.DOTALL)


def has_content(line: str) -> bool:
    line = line.strip(PADDING + '\x1a,;"')
    return bool(line) and not line.startswith(("#", "//"))


class Line(NamedTuple):
    word: str
    mark: str  # what parts the columns; "" for a space
    rest: str

    @classmethod
    def parse(cls, text: str) -> "Line":
        found = LINE.match(text.strip(PADDING))
        assert found  # every part of the pattern is optional
        quoted, bare, mark, rest = found.groups("")
        rest = rest.strip().strip(mark or " ").strip()
        if mark and len(rest) > 1 and rest[0] == rest[-1] == '"':
            rest = rest[1:-1].replace('""', '"')
        return cls((quoted or bare).strip(), mark, "" if rest.startswith("#") else rest)

    @property
    def shape(self) -> tuple[object, ...]:
        """What a list's entries tend to share, and its title tends not to."""
        return self.mark if self.rest else None, self.word.isupper(), self.word.islower()

    @property
    def others(self) -> list[str]:
        return [part.strip(' "') for part in self.rest.split(self.mark or None)]

    @property
    def is_row_of_words(self) -> bool:
        """Such as "BAKER BRAKE" or "qi,za,xu"."""
        in_capitals = self.word.isupper() and self.rest.isupper()
        in_columns = self.mark in (",", ";") and len(self.others) > 1
        return (in_capitals or in_columns) and all(map(str.isalpha, self.others))


@dataclass(frozen=True)
class Layout:
    titles: list[str]  # the lines before the entries, empty ones included
    defined_after_space: bool
    rows_of_words: bool

    @classmethod
    def of(cls, text: str) -> "Layout":
        head = text.split("\n", SAMPLE)[:SAMPLE]
        titles = _count_title_lines(head)
        body = [Line.parse(line) for line in head[titles:] if has_content(line)]
        marks = Counter(line.mark for line in body if line.rest and "\t" not in line.rest)
        return cls(
            titles=head[:titles],
            defined_after_space=2 * marks[""] > max(2, len(body)),
            rows_of_words=2 * sum(line.is_row_of_words for line in body) > len(body),
        )

    def is_phrase(self, line: Line) -> bool:
        """Whether the line holds several words, as against a word and its definition."""
        if " " in line.word or (self.rows_of_words and line.is_row_of_words):
            return True
        if line.mark or not line.rest or self.defined_after_space:
            return False
        return not (line.word.isupper() and any(c.islower() for c in line.rest))


def _count_title_lines(head: list[str]) -> int:
    lines = [(n, Line.parse(line)) for n, line in enumerate(head) if has_content(line)]
    for number, line in lines[:MAX_TITLE_LINES]:
        names = [name.lower() for name in (line.word, *line.others)]
        if line.mark and "word" in names and {"definition", "meaning"} & set(names):
            if names[0] != "word":
                raise UserError("The words must be in the first column; move that column.")
            return number + 1
    titles = 0
    for place in range(min(MAX_TITLE_LINES, len(lines) - 1)):
        numbers, (line, *later) = zip(*lines[place:], strict=True)
        gaps = [after - before > 1 for before, after in pairwise(numbers)]
        set_apart = len(gaps) > 1 and gaps[0] and not any(gaps[1:])
        if not _is_title(line, later, set_apart):
            break
        titles = numbers[0] + 1
    return titles


def _is_title(line: Line, later: list[Line], set_apart: bool) -> bool:
    """`set_apart` is for a line with the only empty line of the list after it."""
    entries = later[MAX_TITLE_LINES:] or later[-1:]
    like_the_entries = any(other.shape == line.shape for other in entries)
    if line.word.lower() in HEADINGS:
        # WORD is a word too, so it is a heading only where it stands out.
        return later[0].word.lower() < line.word.lower() or line.shape != later[0].shape
    if line.word.isalpha() and not line.rest:
        stands_out = set_apart or all(other.rest for other in later)
        return stands_out and all(other.shape[1:] != line.shape[1:] for other in later)
    if like_the_entries:
        return set_apart and not line.mark
    # An entry may differ from the others just by having a definition.
    return not (line.mark and line.word.isalpha() and line.shape[1:] == later[0].shape[1:])
