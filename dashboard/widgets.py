"""Pieces of a page. Users' text goes through these, since Streamlit's own read it as Markdown."""

import io
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

import streamlit as st

from dashboard.hosting import for_visitors
from data.errors import UserError
from indexer.spreadsheets import write_csv

BOARDS = Path(__file__).parent / "boards"
Row = Sequence[Any]


@cache
def stylesheet() -> str:
    sheets = (path.read_text("utf-8") for path in sorted(BOARDS.glob("*.css")))
    return f"<style>{''.join(sheets)}</style>"


@cache
def _component() -> Any:
    script = (BOARDS / "mount.js").read_text("utf-8")
    return st.components.v2.component("primerack", js=script, isolate_styles=False)


def board(module: str, key: str, **data: Any) -> Any:
    """Mount boards/<module>.js. Returns what it has just told the page, if anything."""
    mounted = _component()(key=key, data={"module": module, **data}, on_event_change=lambda: None)
    return mounted.event


def form(
    key: str, route: str, button: str, fields: Sequence[Mapping[str, Any]], **more: Any
) -> Any:
    """A form that posts to a route, which can set the cookie and keeps PINs out of Streamlit."""
    return board("form", key, route=route, button=button, fields=fields, **more)


def note(text: object, kind: str = "info") -> None:
    role = "alert" if kind == "error" else "status"
    st.html(f'<p class="pr-note pr-{kind}" role="{role}">{escape(str(text))}</p>')


@contextmanager
def errors_in_place() -> Iterator[None]:
    """Show a user's mistake here, and go on with the page."""
    try:
        yield
    except UserError as error:
        note(for_visitors(error), "error")


def paragraph(text: str, quiet: bool = False, centred: bool = False) -> None:
    st.html(f'<p class="pr-text{" pr-quiet" * quiet}{" pr-centred" * centred}">{escape(text)}</p>')


def csv_button(
    label: str, file_name: str, rows: Callable[[], tuple[Sequence[str], Iterable[Row]]]
) -> None:
    """`rows` gives the headings and the rows, and is called only on a click."""

    def content() -> bytes:
        text = io.StringIO()
        write_csv(text, *rows())
        return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read UTF-8

    st.download_button(label, content, file_name, "text/csv", on_click="ignore")


def figures(values: Mapping[str, object]) -> None:
    cells = (
        f"<div><dt>{escape(label)}</dt><dd>{escape(str(value))}</dd></div>"
        for label, value in values.items()
    )
    st.html(f'<dl class="pr-figures">{"".join(cells)}</dl>')


def chips(words: Iterable[str]) -> None:
    items = "".join(f'<span class="pr-chip">{escape(word)}</span>' for word in words)
    st.html(f'<div class="pr-chips" translate="no">{items}</div>')


def table(head: Sequence[str], rows: Iterable[Row], own: Collection[int] = ()) -> None:
    """`own` has the places of the rows to keep in sight."""
    if rows := list(rows):
        st.html(_table_html(head, rows, own))


def pick_row(head: Sequence[str], rows: Mapping[int, Row], key: str) -> int | None:
    """A table whose rows open; returns the id of one that has just been clicked."""
    picked = board("table", key, html=_table_html(head, list(rows.values()), ()), ids=list(rows))
    return picked if isinstance(picked, int) and picked in rows else None


def _table_html(head: Sequence[str], rows: list[Row], own: Collection[int]) -> str:
    kept = [n for n in range(len(head)) if any(row[n] not in ("", None) for row in rows)]
    numeric = {n for n in kept if any(isinstance(row[n], int | float) for row in rows)}

    def cells(tag: str, row: Row) -> str:
        return "".join(
            f"<{tag}{' class=pr-number' * (n in numeric)}><bdi>{_text(row[n])}</bdi></{tag}>"
            for n in kept
        )

    body = "".join(
        f"<tr{' class=pr-own' * (place in own)}>{cells('td', row)}</tr>"
        for place, row in enumerate(rows)
    )
    return (
        f'<div class="pr-scroll"><table class="pr-table">'
        f"<thead><tr>{cells('th', head)}</tr></thead>"
        f'<tbody translate="no">{body}</tbody></table></div>'
    )


def _text(value: Any) -> str:
    if value is None:
        return ""
    return f"{value:,}" if isinstance(value, int) else escape(str(value))
