"""Reading word lists as people have them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from data.errors import UserError
from indexer.text_files import MAX_BYTES, printable, read_text
from indexer.tiles import TileSet

CHUNK = 2**21  # characters handled at a time, which bounds the memory for lines
SAMPLE = 500
MAX_TITLE_LINES = 5
MAX_DEFINITION = 2000
EXAMPLES = 3
HEADINGS = ("word", "words", "wordlist")
# A word, maybe quoted; then a space, or the mark between columns; then the rest.
LINE = re.compile(r"""(?:"([^"]*)"|([^\s,;]*))(?:[^\S\t]*([\t,;]))?\s*(.*)""", re.DOTALL)

NO_TILE = "a character with no tile"
PHRASE = "more than one word"
TITLE = "a title"
CAPITALISED = "capitalised"


@dataclass(frozen=True)
class ReadOptions:
    encoding: str | None = None
    shortest: int = 2
    longest: int = 15
    drop_capitalised: bool = False
    max_bytes: int = MAX_BYTES


@dataclass
class WordList:
    tile_set: TileSet
    # The tile codes of all words of one length, end to end; repeats are still there.
    codes: dict[int, bytearray] = field(default_factory=lambda: defaultdict(bytearray))
    definitions: dict[str, str] = field(default_factory=dict)
    skipped: Counter[str] = field(default_factory=Counter)
    examples: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    def __len__(self) -> int:
        return sum(len(codes) // length for length, codes in self.codes.items())

    def __iter__(self) -> Iterator[str]:
        for length, codes in self.codes.items():
            text = codes.decode()
            for start in range(0, len(text), length):
                yield self.tile_set.decode(text[start : start + length])

    def skip(self, reason: str, line: str) -> None:
        self.skipped[reason] += 1
        if len(self.examples[reason]) < EXAMPLES:
            self.examples[reason].append(printable(line.strip()[:40]))


class Line(NamedTuple):
    word: str
    mark: str  # what parts the columns; "" for a space
    rest: str

    @classmethod
    def parse(cls, text: str) -> "Line":
        quoted, bare, mark, rest = LINE.match(text.strip(" \t\u00a0\ufeff")).groups("")  # type: ignore[union-attr]
        rest = rest.strip().strip(mark or " ").strip()
        if mark and len(rest) > 1 and rest[0] == rest[-1] == '"':
            rest = rest[1:-1].replace('""', '"')
        return cls((quoted or bare).strip(), mark, "" if rest.startswith("#") else rest)

    @property
    def shape(self) -> tuple[object, ...]:
        """What a list's entries tend to share, and its title tends not to."""
        return self.mark if self.rest else None, self.word.isupper(), self.word.islower()

    @property
    def is_capitals_then_prose(self) -> bool:
        return self.word.isupper() and any(c.islower() for c in self.rest)


def read_word_list(path: Path, tile_set: TileSet, options: ReadOptions | None = None) -> WordList:
    options = options or ReadOptions()
    text = read_text(path, options.encoding, options.max_bytes)
    words = WordList(tile_set)
    head = text.split("\n", SAMPLE)[:SAMPLE]
    titles = _title_lines(head)
    for line in filter(_has_content, head[:titles]):
        words.skip(TITLE, line)
    body = [Line.parse(line) for line in head[titles:] if _has_content(line)]
    mostly_defined = 2 * sum(bool(line.rest) for line in body) > max(2, len(body))
    start = sum(len(line) + 1 for line in head[:titles])
    while start < len(text):
        end = text.find("\n", start + CHUNK) % (len(text) + 1)
        _read_chunk(text[start:end], words, options, mostly_defined)
        start = end + 1
    _refuse_if_useless(path, words)
    return words


def _has_content(line: str) -> bool:
    line = line.strip(' \t\u00a0\ufeff\x1a,;"')
    return bool(line) and not line.startswith(("#", "//"))


def _title_lines(head: list[str]) -> int:
    """How many lines at the top are a title or a row of column names."""
    lines = [(n, Line.parse(line)) for n, line in enumerate(head) if _has_content(line)]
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
        return set_apart and all(other.shape[1:] != line.shape[1:] for other in later)
    if like_the_entries:
        return set_apart and not line.mark
    # An entry may differ from the others just by having a definition.
    return not (line.mark and line.word.isalpha() and line.shape[1:] == later[0].shape[1:])


def _read_chunk(text: str, words: WordList, options: ReadOptions, mostly_defined: bool) -> None:
    tile_set = words.tile_set
    lines = text.split("\n")
    spelt = tile_set.encode(tile_set.fold(text)).split("\n")
    by_length = defaultdict(list)
    shortest, longest, drop = options.shortest, options.longest, options.drop_capitalised
    for line, codes in zip(lines, spelt, strict=True):
        # Most lines of most lists are one bare word, which needs no closer look.
        if "!" in codes or not shortest <= len(codes) <= longest or (drop and line[0].isupper()):
            codes = _read_line(line, words, options, mostly_defined)
        by_length[len(codes)].append(codes)
    for length, group in by_length.items():
        if length:
            words.codes[length] += "".join(group).encode()


def _read_line(text: str, words: WordList, options: ReadOptions, mostly_defined: bool) -> str:
    """The codes of the line's word, or "" if it has none."""
    if not _has_content(text):
        return ""
    line = Line.parse(text)
    word = words.tile_set.fold(line.word)
    codes = words.tile_set.encode(word)
    after_space = line.rest and not line.mark and not line.is_capitals_then_prose
    if (
        " " in word
        or (after_space and (not mostly_defined or _is_more_words(line)))
        or (line.mark in (",", ";") and _is_more_words(line))
    ):
        words.skip(PHRASE, text)
    elif "!" in codes:
        words.skip(NO_TILE, text)
    elif len(codes) < options.shortest:
        words.skip(f"shorter than {options.shortest} tiles", text)
    elif len(codes) > options.longest:
        words.skip(f"longer than {options.longest} tiles", text)
    elif options.drop_capitalised and line.word[0].isupper():
        words.skip(CAPITALISED, text)
    else:
        if line.rest:
            definition = printable(line.rest[:MAX_DEFINITION])
            earlier = words.definitions.setdefault(word, definition)
            if definition not in earlier:
                words.definitions[word] = f"{earlier} / {definition}"[:MAX_DEFINITION]
        return codes
    return ""


def _is_more_words(line: Line) -> bool:
    """Whether the rest is a row of further words, as in "BAKER BRAKE" or "qi,za,xu"."""
    parts = [part.strip(' "') for part in line.rest.split(line.mark or None)]
    in_capitals = line.word.isupper() and line.rest.isupper()
    return all(map(str.isalpha, parts)) and (in_capitals or (bool(line.mark) and len(parts) > 1))


def _refuse_if_useless(path: Path, words: WordList) -> None:
    kept, skipped = len(words), words.skipped
    if kept and max(skipped[NO_TILE], skipped[PHRASE]) <= kept:
        return
    if not skipped:
        raise UserError(f"{path} is empty: it has no words.")
    reason = max(skipped, key=skipped.__getitem__)
    examples = ", ".join(words.examples[reason])
    if reason == NO_TILE:
        raise UserError(
            f"Most of {path} can't be spelt in the alphabet of the {words.tile_set.name} tile set "
            f"({examples}). Choose its tile set with --distribution, and give one word a line."
        )
    if reason == PHRASE:
        raise UserError(f"{path} has several words on a line ({examples}); give one word a line.")
    raise UserError(f"{path} has no words to keep; skipped as {reason}: {examples}.")
