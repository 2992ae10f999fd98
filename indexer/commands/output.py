"""Printing results to stdout and messages to stderr.

Tables are padded here because Rich's take a second for every few thousand rows.
"""

import json
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import click

from indexer.text_files import printable

_to_json = json.JSONEncoder(ensure_ascii=False, default=str).encode


def say(message: str) -> None:
    click.echo(printable(message), err=True)


def print_json(*values: Any) -> None:
    print_json_lines(values)


def print_json_lines(values: Iterable[Any]) -> None:
    sys.stdout.writelines(_to_json(value) + "\n" for value in values)
    sys.stdout.flush()


def width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def terminal_width() -> int:
    return shutil.get_terminal_size().columns


def print_table(head: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    if lines := table_lines(head, rows, terminal_width() if sys.stdout.isatty() else None):
        click.echo(lines[0])
        sys.stdout.write("\n".join(lines[1:]) + "\n")


def table_lines(head: Sequence[str], rows: Iterable[Sequence[Any]], room: int | None) -> list[str]:
    """Numbers go to the right, empty columns are left out, and lines are cut to the room."""
    rows = list(rows)
    columns = []
    for title, *values in zip(head, *rows, strict=True):
        cells = [title, *("" if value is None else printable(str(value)) for value in values)]
        if not any(cells[1:]):
            continue
        widest = max(map(width, cells))
        to_right = any(isinstance(value, int | float) for value in values)
        pad = str.rjust if to_right else str.ljust
        columns.append([pad(cell, widest + len(cell) - width(cell)) for cell in cells])
    lines = ["  ".join(cells).rstrip() for cells in zip(*columns, strict=True)]
    if room:
        lines = [line if len(line) <= room else line[: room - 1] + "…" for line in lines]
    return [click.style(lines[0], bold=True), *lines[1:]] if lines else []


def in_columns(items: Sequence[str], room: int) -> str:
    """Items from left to right, in as many aligned columns as fit."""
    widths = list(map(width, items))
    column = max(widths, default=0) + 2
    count = max(1, (room + 2) // column)
    cells = [item + " " * (column - used) for item, used in zip(items, widths, strict=True)]
    return "\n".join("".join(cells[i : i + count]).rstrip() for i in range(0, len(cells), count))


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """Yields a function that takes the share done. Off a terminal, only the label is printed."""
    with click.progressbar(length=1000, label=label, file=sys.stderr, width=0) as bar:
        yield lambda share: bar.update(round(share * 1000) - bar.pos)
