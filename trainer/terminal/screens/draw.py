"""The duplicate game: the draw view and the play view."""

from collections import Counter
from math import ceil

from rich.align import Align
from rich.console import Group, RenderableType
from rich.text import Text
from textual.renderables.digits import Digits

from indexer.commands.output import in_columns, table_lines
from indexer.lexicon import Lexicon
from indexer.wording import plural
from trainer.records.draws import SavedDraw
from trainer.rules.duplicate import SHEET_HEADINGS, Table, narrow_points, take
from trainer.terminal.screens.base import (
    ACCENT,
    BAD,
    GOOD,
    GameScreen,
    big_tiles,
    centred,
    prompt_line,
)

BINGOS_SHOWN = 300
HELP = """\
Enter        confirm the choice, or the tiles played
y n ← → Tab  choose between accepting and refusing a draw
Ctrl+R       put every tile of the rack back, and draw again
Ctrl+G       once for the number of bingos, twice for the words
Ctrl+T       show or hide the unseen tiles
Ctrl+P       pause the timer, or start it again
Ctrl+Z       undo the last step
? or F1      this help; ? types a blank while one is on the rack
Esc, Ctrl+C  leave; `primerack draw --resume` goes on"""


def _minutes(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


class DrawScreen(GameScreen):
    def __init__(self, game: SavedDraw, lexicon: Lexicon | None) -> None:
        super().__init__()
        self.game, self.rules, self.lexicon = game, game.rules, lexicon
        self.helping = self.showing_unseen = False
        self._seconds_left: int | None = None
        self._reset_view()

    def _reset_view(self) -> None:
        self.typed = self.notice = ""
        self.accepting = True
        self.insight = 0
        self.bingos: list[str] = []

    def _advance(self, table: Table) -> None:
        self.game.advance(table)
        self._reset_view()

    def tick(self) -> bool:
        before, self._seconds_left = self._seconds_left, self._timer()
        if before and self._seconds_left == 0:
            self.bell()
        return before != self._seconds_left

    def _timer(self) -> int | None:
        table, limit = self.game.table, self.game.display["timer"]
        if not limit or table.phase != "play":
            return None
        now = table.paused_at or self.game.club.now()
        left: int = ceil(min(limit, table.accepted_at + limit - now))
        return max(0, left)

    def handle(self, key: str, character: str) -> None:
        table, self.notice = self.game.table, ""
        types_blank = table.phase == "play" and self._taken(self.typed + "?") is not None
        if key == "escape" and self.helping:
            self.helping = False
        elif key == "escape":
            self.exit()
        elif key == "f1" or (character == "?" and not types_blank):
            self.helping = not self.helping
        elif key == "ctrl+t":
            self.showing_unseen = not self.showing_unseen
        elif key == "ctrl+z":
            self.game.undo()
            self._reset_view()
        elif table.phase == "over":
            return
        elif key == "ctrl+p" and self._timer() is not None:
            self.game.advance(self.rules.pause(table, self.game.club.now()))
        elif key == "ctrl+r":
            self._advance(self.rules.reset(table))
        elif key == "ctrl+g":
            self.insight = (self.insight + 1) % 3
            if self.lexicon:
                self.bingos = [word for word, _ in self.lexicon.words(table.rack, exact=True)]
        elif table.phase == "draw":
            self._choose(key.lower(), table)
        else:
            self._type(key, character, table)

    def _choose(self, key: str, table: Table) -> None:
        if key == "enter" and self.accepting:
            self.game.advance(self.rules.accept(table, self.game.club.now()))
        elif key == "enter":
            self._advance(self.rules.refuse(table))
        elif key == "tab":
            self.accepting = not self.accepting
        elif key in ("y", "left", "n", "right"):
            self.accepting = key in ("y", "left")

    def _type(self, key: str, character: str, table: Table) -> None:
        if key == "enter":
            if tiles := take(self.rules.tile_set, table.rack, self.typed):
                self._advance(self.rules.play(table, tiles))
            else:
                self.notice = "Type the tiles that were played."
        elif self._taken(self.typed + character) is None:
            self.notice = f"There is no {self.rules.tile_set.fold(character)} left on the rack."
            self.notice += " Type ? for the blank." * (self._taken(self.typed + "?") is not None)
        else:
            self.edit(key, character)

    def _taken(self, text: str) -> tuple[str, ...] | None:
        return take(self.rules.tile_set, self.game.table.rack, text, unfinished=True)

    def heading(self) -> tuple[str, str]:
        table, rules = self.game.table, self.rules
        name = f"{rules.tile_set.native_name}{' · official' * rules.official} · seed {rules.seed}"
        move = "" if table.phase == "over" else f"Move {table.move} · "
        left = self._timer()
        clock = "" if left is None else f"{_minutes(left)} · "
        return name, f"{clock}{move}{len(rules.bag(table))} in the bag"

    def hints(self) -> dict[str, str]:
        phase = self.game.table.phase
        if phase == "over":
            return {"Ctrl+Z": "undo", "Esc": "leave"}
        first = {"y/n": "choose"} if phase == "draw" else {}
        help_key = "?" if phase == "draw" or "?" not in self.game.table.rack else "F1"
        return first | {
            "Enter": "confirm",
            "^G": "bingos",
            "^Z": "undo",
            help_key: "help",
            "Esc": "leave",
        }

    def body(self) -> RenderableType:
        table = self.game.table
        parts: list[RenderableType] = ["", self._tiles(table), self._question(table)]
        parts += [centred((self.notice, BAD) if self.notice else (table.note, ACCENT)), ""]
        if self.helping:
            parts += [Text(HELP), ""]
        if self.insight:
            parts += [self._insight(), ""]
        if self.showing_unseen or table.phase == "over":
            bag = Counter(self.rules.tile_set.arrange(self.rules.bag(table)))
            cells = [f"{tile}×{copies}" for tile, copies in bag.items()]
            parts += [Text("Unseen tiles", "bold"), Text(in_columns(cells, self.room) or "none")]
        if table.sheet:
            sheet = table_lines(SHEET_HEADINGS, reversed(table.moves()), self.room)
            parts.append(Text.from_ansi("\n".join(["", *sheet]), style="dim"))
        return Group(*parts)

    def _tiles(self, table: Table) -> RenderableType:
        typed = Counter(self._taken(self.typed) or ())
        tiles = []
        for place, tile in enumerate(table.rack):
            is_leftover = table.phase == "draw" and place < len(table.kept)
            style = "dim" if typed[tile] > 0 else GOOD if is_leftover else ACCENT
            typed[tile] -= 1
            points = narrow_points(self.rules.tile_set.points[tile]) * self.game.display["points"]
            tiles.append((tile, points, style))
        kept = f"Left over: {' '.join(table.kept)}" if table.kept else ""
        return Group(big_tiles(tiles, self.room), centred((kept, "dim")))

    def _question(self, table: Table) -> RenderableType:
        if table.phase == "over":
            return centred((f"The game is over after {plural(table.move - 1, 'move')}.", "bold"))
        if table.phase == "draw":
            yes, no = (
                (f"[ {word} ]", f"bold reverse {ACCENT}") if chosen else (f"  {word}  ", "")
                for word, chosen in (("Yes", self.accepting), ("No", not self.accepting))
            )
            return Group(centred(("Accept this draw?", "bold")), "", centred(yes, "    ", no))
        question = centred(("Which tiles were played?", "bold"))
        return Group(*self._clock(), question, prompt_line(self.rules.tile_set.fold(self.typed)))

    def _clock(self) -> list[RenderableType]:
        left = self._timer()
        if left is None:
            return []
        colour = ACCENT if left else BAD
        digits = Digits(_minutes(left), colour)
        state = "Paused" if self.game.table.paused_at else "" if left else "Time is up"
        return [Align.center(digits), centred((state, f"bold {colour}"))]

    def _insight(self) -> RenderableType:
        if self.lexicon is None:
            name = self.rules.tile_set.name
            return centred(
                f"There is no lexicon for {name} tiles. Add one with\n"
                f"primerack index WORDLIST -l {name}, or draw with -d WORDLIST."
            )
        count = centred((plural(len(self.bingos), "bingo"), f"bold {GOOD}"))
        if self.insight == 1:
            return count
        return Group(count, centred("  ".join(self.bingos[:BINGOS_SHOWN])))
