"""What every screen shares: a title, a body drawn afresh from its state, and a line of keys."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widgets import Static

from data.errors import UserError
from indexer.commands.output import width
from trainer.rules.rack_round import MAX_ENTRY_LENGTH

ACCENT, GOOD, BAD, WARM = "#e9b44c", "#6fcf97", "#f2777a", "#e9b44c"
SCROLLING = {"up": -1, "down": 1, "pageup": -15, "pagedown": 15}


class Body(VerticalScroll, can_focus=False):
    pass


class GameScreen(App[None], inherit_bindings=False):
    """Keys are handled here one by one, so a fast typist's words can't run together."""

    CSS = """
    #title { height: 1; padding: 0 1; background: $panel; }
    #keys { height: auto; padding: 0 1; background: $panel; }
    Body { padding: 0 1; scrollbar-size-vertical: 1; scrollbar-gutter: stable; }
    """
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "interrupt", priority=True),
        Binding("tab", "tab", priority=True),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.typed = ""
        self.interrupted = False
        self._failure: UserError | None = None

    def heading(self) -> tuple[str, str]:
        """The left and right ends of the title bar."""
        raise NotImplementedError

    def body(self) -> RenderableType:
        raise NotImplementedError

    def hints(self) -> dict[str, str]:
        raise NotImplementedError

    def handle(self, key: str, character: str) -> None:
        """`character` is empty unless the key prints one."""
        raise NotImplementedError

    def tick(self) -> bool:
        """Called ten times a second; returns whether to redraw."""
        return False

    def play(self) -> None:
        self.run(mouse=False)  # leaves the mouse to the terminal, for copying
        if self._failure:
            raise self._failure

    @property
    def room(self) -> int:
        return max(20, self.size.width - 3)

    def compose(self) -> ComposeResult:
        yield Static(id="title")
        with Body():
            yield Static(id="body")
        yield Static(id="keys")

    def on_mount(self) -> None:
        self.set_interval(0.1, lambda: self._act(self.tick))
        self._act(lambda: True)

    def on_resize(self) -> None:
        self.call_after_refresh(self._act, lambda: True)

    def on_key(self, event: events.Key) -> None:
        event.prevent_default()
        if event.key in SCROLLING:
            self.query_one(Body).scroll_relative(y=SCROLLING[event.key], animate=False)
        self._press(event.key, event.character if event.is_printable else "")

    def on_paste(self, event: events.Paste) -> None:
        for character in event.text[:5000].replace("\r\n", "\n"):
            if character in "\r\n":
                self._press("enter", "")
            elif character.isprintable():
                self._press("space" if character == " " else character, character)

    def action_tab(self) -> None:
        self._press("tab", "")

    def action_interrupt(self) -> None:
        self.interrupted = True
        self.exit()

    def edit(self, key: str, character: str) -> None:
        """Apply a key to the line being typed."""
        if key in ("backspace", "ctrl+h"):
            self.typed = self.typed[:-1]
        elif key in ("ctrl+u", "ctrl+w"):
            self.typed = ""
        else:
            self.typed = (self.typed + character).lstrip()[:MAX_ENTRY_LENGTH]

    def to_top(self) -> None:
        self.query_one(Body).scroll_home(animate=False)

    def _press(self, key: str, character: str | None) -> None:
        def handled() -> bool:
            self.handle(key, character or "")
            return True

        self._act(handled)

    def _act(self, step: Callable[[], bool]) -> None:
        try:
            if self.return_code is None and step() and self.query("#body"):
                self._redraw()
        except UserError as failure:  # such as a full disk: leave, and say so on a clean terminal
            self._failure = failure
            self.exit()

    def _redraw(self) -> None:
        title = Table.grid(expand=True)
        title.add_column(no_wrap=True, ratio=1)
        title.add_column(no_wrap=True, justify="right")
        left, right = self.heading()
        title.add_row(Text(left, "bold"), Text(right, "bold"))
        keys = Text("   ").join(
            Text.assemble((key, f"bold {ACCENT}"), f" {does}") for key, does in self.hints().items()
        )
        for name, content in (("title", title), ("body", self.body()), ("keys", keys)):
            self.query_one(f"#{name}", Static).update(content)


def centred(*parts: str | tuple[str, str]) -> Text:
    return Text.assemble(*parts, justify="center")


def prompt_line(text: str) -> Text:
    return centred(("› ", f"bold {ACCENT}"), (text, "bold"), ("▏", ACCENT))


def big_tiles(tiles: Sequence[tuple[str, str, str]], room: int) -> Text:
    """Boxes for (letter, points, style), in as many rows as the room needs."""
    inner = 5 if 7 * len(tiles) <= room else 3
    a_row = max(1, room // (inner + 2))
    lines = []
    for start in range(0, len(tiles), a_row):
        rows = [Text() for _ in range(4)]
        for letter, points, style in tiles[start : start + a_row]:
            face = letter.center(inner + len(letter) - width(letter))
            rows[0].append(f"╭{'─' * inner}╮", style)
            rows[1].append("│", style).append(face, f"bold {style}").append("│", style)
            rows[2].append(f"│{points:>{inner}}│", style)
            rows[3].append(f"╰{'─' * inner}╯", style)
        lines += rows if any(points for _, points, _ in tiles) else [*rows[:2], rows[3]]
    return Text("\n", justify="center").join(lines)
