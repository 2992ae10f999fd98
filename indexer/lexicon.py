"""One lexicon, opened for questions."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from data import bundled
from data.database import Database
from data.errors import UserError
from indexer.finder import Finder, Scored
from indexer.probability import combinations
from indexer.stored_groups import StoredGroups, of_length
from indexer.tiles import MAX_RACK, Rack, TileSet


@dataclass(frozen=True)
class WordInfo:
    word: str
    valid: bool
    points: int = 0
    alphagram: str = ""
    anagrams: list[str] = field(default_factory=list)
    front_hooks: list[str] = field(default_factory=list)
    back_hooks: list[str] = field(default_factory=list)
    combinations: int = 0
    probability_rank: int | None = None
    definition: str | None = None

    def facts(self) -> dict[str, str]:
        """What there is to say about the word, for people."""
        if not self.alphagram:
            return {}
        rank = f"number {self.probability_rank:,} of its length; " if self.probability_rank else ""
        facts = {
            "Definition": self.definition or "",
            "Alphagram": self.alphagram,
            "Anagrams": " ".join(self.anagrams) or "none",
            "Front hooks": " ".join(self.front_hooks) or "none",
            "Back hooks": " ".join(self.back_hooks) or "none",
            "Probability": f"{rank}ways to draw it: {self.combinations:,}",
        }
        return {label: value for label, value in facts.items() if value}


class Lexicon:
    """Get one from `indexer.catalogue.open_lexicon`."""

    def __init__(
        self,
        db: Database,
        name: str,
        version_id: int,
        build_id: int,
        tile_set: TileSet,
        groups_by_length: Mapping[int, int],
    ) -> None:
        self.name = name
        self.version_id = version_id
        self.build_id = build_id
        self.tile_set = tile_set
        self.groups_by_length = groups_by_length
        self.stored = StoredGroups(db, build_id, name)
        self.finder = Finder(self.stored, tile_set, groups_by_length)
        self._by_length: dict[int, list[str]] = {}

    def words(self, rack: str | Rack, exact: bool = False) -> list[Scored]:
        """(word, points) for every word that the rack spells, best first. "?" is a blank."""
        return self.finder.find(self.tile_set.rack(rack) if isinstance(rack, str) else rack, exact)

    def anagrams(self, racks: Iterable[Rack]) -> dict[Rack, list[str]]:
        """The words of each rack that has some using every tile, by its tiles in alphabet order."""
        tile_set = self.tile_set
        return {tile_set.arrange(tile_set.split(g[0])): g for g in self._groups_near(racks)}

    def valid(self, words: Iterable[str]) -> set[str]:
        """Those of these folded words that are in the lexicon."""
        wanted = set(words)
        groups = self._groups_near(map(self.tile_set.split, wanted))
        return {word for group in groups for word in group} & wanted

    def _groups_near(self, racks: Iterable[Rack]) -> list[list[str]]:
        """The groups that have these racks' keys: their anagrams and, very rarely, another."""
        keys = {self.finder.hasher.key(rack) for rack in racks if self._fits(rack)}
        return [group.split() for (group,) in self.stored.lookup("words", "key", list(keys))]

    def judge(self, words: Iterable[str]) -> bool:
        """Whether every word of a play is valid."""
        play = {"".join(self.tile_set.spell(word)) for word in words}
        return self.valid(play) == play

    def definitions(self, words: Iterable[str]) -> dict[str, str]:
        return dict(self.stored.lookup("word, definition", "word", list(words), "definitions"))

    def defined_with(self, text: str) -> list[str]:
        """The words whose definitions contain this text, in any case."""
        wanted = text.casefold()
        # SQLite folds only ASCII, so other letters are left open there and tested here.
        like = "%" + re.sub("[^a-z0-9 ]|ss", "%", wanted) + "%"
        condition = f"lower(definition) LIKE {self.stored.db.placeholder}"
        rows = self.stored.select("word, definition", condition, [like], "definitions")
        return [word for word, definition in rows if wanted in definition.casefold()]

    def info(self, text: str) -> WordInfo:
        tile_set = self.tile_set
        tiles = tile_set.spell(text)
        word = "".join(tiles)
        if not self._fits(tiles):
            return WordInfo(word, valid=False)
        alphagram = tile_set.arrange(tiles)
        group: dict[str, str] = {}
        rank = None
        for row in self.stored.lookup("words, hooks, rank", "key", [self.finder.hasher.key(tiles)]):
            words = row[0].split()
            if tile_set.arrange(tile_set.split(words[0])) == alphagram:
                group, rank = dict(zip(words, row[1].split(), strict=True)), row[2]
        front, back = self.read_hooks(group[word]) if word in group else self._hooks_of(word)
        return WordInfo(
            word=word,
            valid=word in group,
            points=sum(tile_set.points[tile] for tile in tiles),
            alphagram=tile_set.write(alphagram),
            anagrams=[other for other in group if other != word],
            front_hooks=front,
            back_hooks=back,
            combinations=combinations(tile_set, tiles),
            probability_rank=rank,
            definition=self.definitions([word]).get(word),
        )

    def read_hooks(self, stored: str) -> tuple[list[str], list[str]]:
        front, _, back = stored.partition(":")
        return list(map(self.tile_set.decode, front)), list(map(self.tile_set.decode, back))

    def of_length(self, length: int) -> list[str]:
        """Every word of this many tiles."""
        if length not in self._by_length:
            rows = self.stored.select("words", f"{of_length(length, length)} ORDER BY key")
            self._by_length[length] = [word for (group,) in rows for word in group.split()]
        return self._by_length[length]

    @property
    def is_english(self) -> bool:
        return self.tile_set.name == "english"

    def common_words(self) -> frozenset[str]:
        """Everyday English words, some of which this lexicon may lack."""
        if not self.is_english:
            raise UserError(f"Common words are known only for English, not for {self.name}.")
        return bundled.common_words()

    def _fits(self, tiles: Rack) -> bool:
        return len(tiles) <= MAX_RACK and self.tile_set.has_tiles(tiles)

    def _hooks_of(self, word: str) -> tuple[list[str], list[str]]:
        """Hooks of something that is not a word, which the index does not hold."""
        tile_set = self.tile_set
        longer = self.valid(w for x in tile_set.letters for w in (x + word, word + x))
        spelt, stem = set(map(tile_set.split, longer)), tile_set.split(word)
        return (
            [x for x in tile_set.letters if (x, *stem) in spelt],
            [x for x in tile_set.letters if (*stem, x) in spelt],
        )
