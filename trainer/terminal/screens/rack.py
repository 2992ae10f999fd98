"""The live rack round, and its result."""

import time
from collections.abc import Callable
from math import ceil

from rich.console import Group, RenderableType
from rich.text import Text

from data.errors import StorageError, UserError
from indexer.commands.output import in_columns
from indexer.tiles import SUBSCRIPTS
from trainer.records import rounds
from trainer.records.club import Club
from trainer.records.finishing import finish
from trainer.records.games import Game, Origin
from trainer.records.results import Result, result_of
from trainer.rules.rack_round import Entry, Verdict
from trainer.terminal.reports import round_report
from trainer.terminal.screens.base import (
    ACCENT,
    BAD,
    GOOD,
    GameScreen,
    big_tiles,
    centred,
    prompt_line,
)

# A typist runs past the deadline, so Enter deals again only after this long without typing.
QUIET_SECONDS = 0.8
HURRY_SECONDS = 5


class RackScreen(GameScreen):
    def __init__(self, club: Club, next_round: Callable[[], Game]) -> None:
        super().__init__()
        self.club, self.next_round = club, next_round
        self._begin(next_round())

    def _begin(self, game: Game) -> None:
        self.game = game
        self.tiles = list(game.puzzle.rack)
        self.typed, self.notice = "", ""
        self.last: Entry | None = None
        self.result: Result | None = result_of(self.club, game) if game.finished else None
        used = min(max(0, self.club.now() - game.started_at), game.seconds)
        self._dealt = self._last_typing = time.monotonic() - used

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self._dealt

    def tick(self) -> bool:
        if self.result:
            return False
        if self.elapsed >= self.game.seconds:
            self._end()
        return True

    def handle(self, key: str, character: str) -> None:
        if self.result:
            self._handle_result(key, character)
        elif key in ("enter", "space"):
            self._submit()
        elif key == "tab":
            self.club.rng.shuffle(self.tiles)
        elif key == "escape":
            self._end()
            self._last_typing = 0
        else:
            self.edit(key, character)

    def _submit(self) -> None:
        text, self.typed = self.typed, ""
        if text:
            self.game, (self.last,) = rounds.enter(self.club, self.game, [(text, self.elapsed)])

    def _end(self) -> None:
        self.game = finish(self.club, self.game.id, self.game.player_id)
        self.result = result_of(self.club, self.game)
        self._last_typing = time.monotonic()

    def _handle_result(self, key: str, character: str) -> None:
        if key == "escape":
            self.exit()
        elif character:
            self._last_typing = time.monotonic()
        elif key == "enter" and time.monotonic() - self._last_typing > QUIET_SECONDS:
            try:
                self._begin(self.next_round())
            except StorageError:
                raise
            except UserError as refusal:  # such as the end of the day's racks
                self.notice = str(refusal)
            self.to_top()

    def heading(self) -> tuple[str, str]:
        game = self.game
        kind = "ranked" if game.origin == Origin.DEALT else game.origin
        slot = f" {game.daily_slot} of 3" if game.daily_slot else ""
        return f"Primerack · {kind}{slot}", f"Score {game.score}"

    def hints(self) -> dict[str, str]:
        if not self.result:
            return {"Enter": "play word", "Tab": "shuffle", "Esc": "end round", "Ctrl+C": "quit"}
        again = {} if self.game.origin == Origin.CHALLENGE else {"Enter": "next rack"}
        return again | {"↑↓ PgUp PgDn": "scroll", "Esc": "leave"}

    def body(self) -> RenderableType:
        if self.result:
            report = Text.from_ansi(round_report(self.result, self.room))
            report.highlight_regex(r"✓ \S+ \(\d+\)", GOOD)
            return Group(Text(self.notice, f"bold {ACCENT}"), report)
        puzzle = self.game.puzzle
        points = puzzle.tile_set.points
        tiles = [(tile, str(points[tile]).translate(SUBSCRIPTS), ACCENT) for tile in self.tiles]
        left = " · ".join(
            f"{length}:\u00a0{there - found}"
            for length, (found, there) in puzzle.by_length(self.game.found).items()
        )
        found = [f"{word} {puzzle.answers[word]}" for word in reversed(self.game.found)]
        return Group(
            "",
            big_tiles(tiles, self.room),
            self._countdown(),
            "",
            prompt_line(puzzle.tile_set.fold(self.typed)),
            self._verdict(),
            "",
            centred(("Words left, by length   ", "dim"), left),
            "",
            Text(in_columns(found, self.room), GOOD),
        )

    def _countdown(self) -> Text:
        left = max(0, self.game.seconds - self.elapsed)
        length = min(42, self.room - 7)
        full = ceil(length * left / self.game.seconds)
        colour = BAD if left <= HURRY_SECONDS else ACCENT
        bar = ("━" * full, colour), ("╌" * (length - full), "dim")
        return centred(*bar, (f" {ceil(left):3} s", f"bold {colour}"))

    def _verdict(self) -> Text:
        entry = self.last
        if entry is None:
            return centred(("Type a word and press Enter", "dim"))
        if entry.verdict == Verdict.VALID:
            return centred((f"✓ {entry.text} +{entry.points}", f"bold {GOOD}"))
        sign, colour = ("=", ACCENT) if entry.verdict == Verdict.REPEAT else ("✗", BAD)
        return centred((f"{sign} {entry.text}: {entry.verdict}", colour))
