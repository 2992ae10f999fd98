"""CSV that is safe to open in a spreadsheet."""

import csv
import re
from collections.abc import Iterable, Sequence
from typing import Any, TextIO

FORMULA_START = re.compile(r"(?:^|(?<=;))(?=\s*[=+@-])")


def write_csv(file: TextIO, head: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """A list is written as words with spaces between them."""
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(head)
    writer.writerows(map(_inert, row) for row in rows)


def _inert(cell: Any) -> Any:
    if isinstance(cell, list):
        cell = " ".join(cell)
    if isinstance(cell, str):
        # A spreadsheet set to semicolons starts a new cell after each one.
        return FORMULA_START.sub("'", cell)
    return cell
