"""The pages, in the order of the menu."""

from functools import partial
from importlib import import_module
from typing import Any

import streamlit as st

from trainer.records.players import Player

# Each is the address of a page, and a module in `views` with a function show(player).
PAGES = (
    "play",
    "guess",
    "daily",
    "rooms",
    "leaderboards",
    "history",
    "compare",
    "study",
    "coach",
    "words",
    "account",
)


def page(name: str, player: Player | None = None) -> Any:
    title = "Sign in" if name == "account" and not player else name.capitalize()
    show = partial(_show, name, player)
    return st.Page(show, title=title, url_path=name, default=name == PAGES[0])


def pages(player: Player | None) -> list[Any]:
    return [page(name, player) for name in PAGES]


def link(name: str, label: str, **query: str) -> None:
    st.page_link(page(name), label=label, icon=":material/arrow_forward:", query_params=query)


def _show(name: str, player: Player | None) -> None:
    import_module(f"dashboard.views.{name}").show(player)
