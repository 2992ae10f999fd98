"""Reading word lists as people have them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from data.errors import UserError
from indexer.list_layout import Layout, Line, has_content
from indexer.text_files import MAX_BYTES, printable, read_text
from indexer.tiles import TileSet

CHUNK = 2**21  # characters handled at a time, which bounds the memory for lines
MAX_DEFINITION = 2000
EXAMPLES = 3

NO_TILE = "a character with no tile"
PHRASE = "more than one word"
TITLE = "a title"
CAPITALISED = "capitalised"
_LINK = re.compile(r"[<{](\w+)=\w+[>}]")  # Zyzzyva's <retain=v>, to another entry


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


def read_word_list(path: Path, tile_set: TileSet, options: ReadOptions | None = None) -> WordList:
    options = options or ReadOptions()
    text = read_text(path, options.encoding, options.max_bytes)
    words = WordList(tile_set)
    layout = Layout.of(text)
    for line in filter(has_content, layout.titles):
        words.skip(TITLE, line)
    start = sum(len(line) + 1 for line in layout.titles)
    while start < len(text):
        end = text.find("\n", start + CHUNK) % (len(text) + 1)
        _read_chunk(text[start:end], words, options, layout)
        start = end + 1
    _refuse_if_useless(path, words)
    return words


def _read_chunk(text: str, words: WordList, options: ReadOptions, layout: Layout) -> None:
    tile_set = words.tile_set
    lines = text.split("\n")
    spelt = tile_set.encode(tile_set.fold(text)).split("\n")
    by_length = defaultdict(list)
    shortest, longest, drop = options.shortest, options.longest, options.drop_capitalised
    for line, codes in zip(lines, spelt, strict=True):
        # Most lines of most lists are one bare word, which needs no closer look.
        if "!" in codes or not shortest <= len(codes) <= longest or (drop and line[0].isupper()):
            codes = _read_line(line, words, options, layout)
        by_length[len(codes)].append(codes)
    for length, group in by_length.items():
        if length:
            words.codes[length] += "".join(group).encode()


def _read_line(text: str, words: WordList, options: ReadOptions, layout: Layout) -> str:
    """The codes of the line's word, or "" if it has none."""
    if not has_content(text):
        return ""
    line = Line.parse(text)
    word = words.tile_set.fold(line.word)
    codes = words.tile_set.encode(word)
    if layout.is_phrase(line):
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
            definition = _LINK.sub(
                lambda link: link[1].upper(), printable(line.rest[:MAX_DEFINITION])
            )
            earlier = words.definitions.setdefault(word, definition)
            if definition not in earlier:
                words.definitions[word] = f"{earlier} / {definition}"[:MAX_DEFINITION]
        return codes
    return ""


def _refuse_if_useless(path: Path, words: WordList) -> None:
    kept, skipped = len(words), words.skipped
    if kept and skipped[NO_TILE] + skipped[PHRASE] <= kept:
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
