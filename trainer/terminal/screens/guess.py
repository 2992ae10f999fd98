"""The Guess grid and keyboard. Each mark has a shape as well as a colour."""

from collections.abc import Callable

from rich.align import Align
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from trainer.records import guesses
from trainer.records.club import Club
from trainer.records.finishing import finish
from trainer.records.games import Game, Origin
from trainer.rules.guess import GREEN, GREY, TRIES, YELLOW, keyboard
from trainer.terminal.reports import guess_report
from trainer.terminal.screens.base import BAD, GOOD, WARM, GameScreen

UNTRIED = ""
# For each mark: its style, its box from the top down, and its key.
LOOKS = {
    GREEN: (f"bold {GOOD}", "┏━━━┓", "┃{}┃", "┗━✓━┛", "[{}]"),
    YELLOW: (f"bold {WARM}", "╭───╮", "│{}│", "╰─~─╯", "({})"),
    GREY: ("dim", "     ", " {} ", "  ·  ", " {} "),
    UNTRIED: ("", "┌───┐", "│{}│", "└───┘", " {} "),
}
PANEL = 36


class GuessScreen(GameScreen):
    def __init__(self, club: Club, next_game: Callable[[], Game], repeatable: bool) -> None:
        super().__init__()
        self.club, self.next_game, self.repeatable = club, next_game, repeatable
        self._begin()

    def _begin(self) -> None:
        self.game = self.next_game()
        self.typed = self.notice = self.report = ""
        self._giving_up = False

    def handle(self, key: str, character: str) -> None:
        game, asked, self._giving_up, self.notice = self.game, self._giving_up, False, ""
        if game.finished:
            if key == "escape":
                self.exit()
            elif key == "enter" and self.repeatable:
                self._begin()
        elif key == "escape" and not asked:
            self._giving_up, self.notice = True, "Press Esc again to give up"
        elif key == "escape":
            self.game = finish(self.club, game.id, game.player_id)
        elif key == "enter":
            try:
                self.game = guesses.submit(self.club, game.id, game.player_id, self.typed)
                self.typed = ""
            except guesses.Refused as refusal:
                self.notice = str(refusal)
        elif len(game.grid.tile_set.spell(self.typed + character)) <= game.size:
            self.edit(key, character.strip())
        else:
            self.notice = f"The word has {game.size} letters"
        if self.game.finished and not self.report:
            self.typed, self.report = "", guess_report(self.club, self.game, self._panel_room)

    @property
    def _side_by_side(self) -> bool:
        return self.room >= 5 * self.game.size + PANEL

    @property
    def _panel_room(self) -> int:
        return min(60, self.room - 5 * self.game.size - 2) if self._side_by_side else self.room

    def heading(self) -> tuple[str, str]:
        game = self.game
        kind = "ranked" if game.origin == Origin.DEALT else game.origin
        turn = "" if game.finished else f"Try {len(game.found) + 1} of {TRIES}"
        return f"Guess · {kind}{' · hard' * game.grid.hard}", turn

    def hints(self) -> dict[str, str]:
        if not self.game.finished:
            return {"Enter": "guess", "Backspace": "delete", "Esc": "give up", "Ctrl+C": "quit"}
        again = {"Enter": "next word"} if self.repeatable else {}
        return again | {"Esc": "leave, with the share grid to copy"}

    def body(self) -> RenderableType:
        grid: RenderableType = self._grid()
        if self.game.finished:
            panel: RenderableType = Text.from_ansi(self.report)
            share = Text(guesses.share_text(self.game))
            panel = Group(panel, "", share)
        else:
            panel = Group(Text(f"\n{self.notice}\n\n", f"bold {BAD}"), self._keyboard())
        if not self._side_by_side:
            return Group(grid, panel)
        columns = Table.grid(padding=(0, 2))
        columns.add_column(width=5 * self.game.size, no_wrap=True)
        columns.add_column(width=self._panel_room if self.game.finished else PANEL - 2)
        columns.add_row(grid, panel)
        return Align.center(columns)

    def _grid(self) -> Text:
        grid = self.game.grid
        rows = [list(zip(*row, strict=True)) for row in grid.rows]
        rows.append([(tile, UNTRIED) for tile in grid.tile_set.spell(self.typed)])
        text = Text("\n")
        for row in [*rows, *[[]] * TRIES][:TRIES]:
            cells = row + [("", UNTRIED)] * (self.game.size - len(row))
            for line in (1, 2, 3):
                for tile, mark in cells:
                    text.append(LOOKS[mark][line].format(tile.center(3)), LOOKS[mark][0])
                text.append("\n")
        return text

    def _keyboard(self) -> Text:
        marks = self.game.grid.keys()
        text = Text(justify="center")
        for row in keyboard(self.game.grid.tile_set):
            for tile in row:
                mark = marks.get(tile, UNTRIED)
                face = "·" * len(tile) if mark == GREY else tile
                text.append(LOOKS[mark][4].format(face), LOOKS[mark][0])
            text.append("\n\n")
        text.append("✓ [A] in place\n", GOOD).append("~ (A) elsewhere\n", WARM)
        return text.append("· not in the word", "dim")
