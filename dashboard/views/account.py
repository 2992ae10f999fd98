"""Signing up and in, and a player's own account."""

import streamlit as st

from dashboard import widgets
from dashboard.hosting import club
from trainer.records.club import SIGN_UP_CODE
from trainer.records.players import Player
from trainer.rules.names import MIN_PASSPHRASE, MIN_PIN

NAME = {"name": "name", "label": "Name", "autocomplete": "username"}
PIN = {"name": "pin", "label": "PIN", "type": "password", "autocomplete": "current-password"}
NEW_PIN = PIN | {
    "autocomplete": "new-password",
    "hint": f"{MIN_PIN} or more digits, or a passphrase of {MIN_PASSPHRASE} or more characters",
}
FORGOTTEN = "Forgotten it? The organiser can set a new one."


def ask_to_sign_in(reason: str, then: str = "") -> None:
    """The forms, in place. Afterwards the browser loads `then`, or this same page."""
    widgets.paragraph(reason)
    new, returning = st.tabs(["I am new", "I have a PIN"])
    with new:
        code = (
            [{"name": "code", "label": "Club code", "hint": "Ask the organiser"}]
            if club().setting(SIGN_UP_CODE)
            else []
        )
        widgets.form("sign-up", "account/sign-up", "Sign up", [NAME, NEW_PIN, *code], load=then)
    with returning:
        widgets.form(
            "sign-in", "account/sign-in", "Sign in", [NAME, PIN | {"hint": FORGOTTEN}], load=then
        )


def show(player: Player | None) -> None:
    if player is None:
        st.title("Sign in", anchor=False)
        ask_to_sign_in("A name and a PIN keep your history and put you on the boards.", then="/")
        return
    st.title("Account", anchor=False)
    widgets.paragraph(f"You are signed in as {player.name}.")
    widgets.form("sign-out", "account/sign-out", "Sign out", [], load="")
    with st.expander("Change your PIN"):
        fields = [PIN | {"label": "Current PIN"}, NEW_PIN | {"name": "new_pin", "label": "New PIN"}]
        widgets.form("pin", "account/pin", "Change PIN", fields, load="/account?changed=1")
    if "changed" in st.query_params:
        widgets.note("Your PIN is changed, and you are signed out everywhere else.")
    with st.expander("Delete your account"):
        widgets.paragraph(
            "This removes your name, games and cards for good. Results on racks that others "
            "have played stay there, without a name."
        )
        widgets.form("delete", "account/delete", "Delete my account", [PIN], load="", danger=True)
