"""Choosing a tile set by its native name."""

from rich.console import RenderableType
from rich.text import Text

from indexer.commands.output import width
from indexer.tile_files import load_tile_set, tile_set_names
from trainer.terminal.screens.base import ACCENT, GameScreen

COLUMN = 24


class TileSetMenu(GameScreen):
    def __init__(self) -> None:
        super().__init__()
        self.tile_sets = [load_tile_set(name) for name in tile_set_names()]
        self.place = tile_set_names().index("english")
        self.chosen: str | None = None

    @property
    def columns(self) -> int:
        return max(1, min(3, self.room // COLUMN))

    def handle(self, key: str, character: str) -> None:
        count = len(self.tile_sets)
        steps = {"left": -1, "right": 1, "tab": 1, "up": -self.columns, "down": self.columns}
        if key == "enter":
            self.chosen = self.tile_sets[self.place].name
        if key in ("enter", "escape"):
            self.exit()
        elif key in steps:
            self.place = (self.place + steps[key]) % count
        elif character:
            for place in ((self.place + step) % count for step in range(1, count + 1)):
                tile_set = self.tile_sets[place]
                if character.lower() in (tile_set.native_name[0].lower(), tile_set.name[0]):
                    self.place = place
                    break

    def heading(self) -> tuple[str, str]:
        return "Choose a tile set", f"-l {self.tile_sets[self.place].name}"

    def hints(self) -> dict[str, str]:
        return {"←↑↓→": "move", "A–Z": "jump", "Enter": "choose", "Esc": "leave"}

    def body(self) -> RenderableType:
        text = Text()
        for place, tile_set in enumerate(self.tile_sets):
            name, here = tile_set.native_name, place == self.place
            text.append("\n" * (place % self.columns == 0))
            text.append(f"{'›' if here else ' '} {name} ", f"bold reverse {ACCENT}" * here)
            text.append(" " * (COLUMN - 3 - width(name)))
        return text
