"""Hosting, joining and projecting a room."""

from functools import partial
from urllib.parse import urlsplit

import segno
import streamlit as st

from dashboard import sitemap, widgets
from dashboard.hosting import club, lexicon_names
from dashboard.views.account import ask_to_sign_in
from data.errors import NotFound
from indexer.catalogue import lexicon_for_version
from trainer.records import rooms
from trainer.records.club import SIGN_UP_CODE, clean_code
from trainer.records.players import Player
from trainer.rules.rack_round import DEFAULT_SECONDS, DEFAULT_TILES, SECONDS, TILES

FULL_SCREEN = """<style>header, [data-testid=stSidebar] { display: none !important; }
[data-testid=stMainBlockContainer] { max-width: none !important; padding: 0.5rem 4vw 0 !important; }
</style>"""


def show(player: Player | None) -> None:
    if code := st.query_params.get("code"):
        _room(player, code)
        return
    st.title("Rooms", anchor=False)
    widgets.paragraph("Everyone plays the same racks at the same moment, with live standings.")
    with st.form("join", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        code = st.text_input("Room code", max_chars=200, width=200)
        if st.form_submit_button("Join", type="primary") and clean_code(code):
            _enter(code)
    for recent in rooms.recent_codes(club(), player.id)[:3] if player else []:
        sitemap.link("rooms", f"Back to room {recent}", code=recent)
    st.subheader("Host a room", anchor=False)
    if player is None:
        sitemap.link("account", "Sign in to host one")
        return
    fields: list[dict[str, object]] = [
        {"name": "lexicon", "label": "Lexicon", "options": lexicon_names()},
        _number("tiles", "Tiles", TILES, DEFAULT_TILES),
        _number("seconds", "Seconds a round", SECONDS, DEFAULT_SECONDS),
        _number("rounds", "Rounds", rooms.ROUNDS, rooms.DEFAULT_ROUNDS),
        {"name": "host_plays", "label": "I am playing too", "type": "checkbox", "checked": True},
    ]
    if created := widgets.form("host", "rooms", "Open the room", fields):
        _enter(str(created["code"]))


def _number(name: str, label: str, span: range, value: int) -> dict[str, object]:
    limits = {"min": span[0], "max": span[-1]}
    return {"name": name, "label": label, "type": "number", "value": value, **limits}


def _enter(code: str) -> None:
    st.query_params["code"] = clean_code(code)
    st.rerun()


def _room(player: Player | None, code: str) -> None:
    try:
        room = rooms.look(club(), code)
    except NotFound:
        sitemap.link("rooms", "Try another code")
        raise
    projector = "projector" in st.query_params
    if projector:
        st.html(FULL_SCREEN)
    elif player is None and room.phase() != "over":
        st.title(f"Room {room.code}", anchor=False)
        ask_to_sign_in("Pick a name and a PIN to join, or sign in if you have played before.")
        return
    address = urlsplit(st.context.url or "")
    link = f"{address.scheme}://{address.netloc}/rooms?code={room.code}"
    lexicon = lexicon_for_version(club().db, room.version_id)
    widgets.board(
        "room",
        f"room-{room.code}",
        code=room.code,
        lexicon=lexicon and lexicon.name,
        needs_code=bool(club().setting(SIGN_UP_CODE)),
        link=link,
        qr=segno.make(link, micro=False).svg_data_uri(scale=6, border=3, light="white"),
        local_only=address.hostname in ("localhost", "127.0.0.1", "::1"),
        projector=projector,
        signed_in=player is not None,
        is_host=player is not None and player.id == room.host_id,
    )
    if not projector and player and player.id == room.host_id:
        with st.container(horizontal=True, vertical_alignment="center"):
            sheet = partial(rooms.score_sheet, club(), room.code)
            widgets.csv_button("Download the scores", f"room-{room.code}.csv", sheet)
            sitemap.link("rooms", "Host another room")
