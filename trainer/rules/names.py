"""What a player's name and PIN may be."""

import re
import unicodedata

from data.errors import UserError
from indexer.text_files import JOINERS

MAX_NAME = 32
MIN_PIN = 4
MIN_PASSPHRASE = 8
MAX_PIN = 200
LATIN_ACCENTS = re.compile("(?<=[a-z])[\u0300-\u036f]+")
BLANK_LOOKING = "\u115f\u1160\u3164\uffa0\u2800\u034f"


def clean_name(text: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", text[: 20 * MAX_NAME]).split())
    if not all(c.isprintable() or c in JOINERS for c in name):
        raise UserError("A name can't contain control or invisible characters.")
    if not name_key(name):
        raise UserError("Give a name.")
    if len(name) > MAX_NAME:
        raise UserError(f"A name has at most {MAX_NAME} characters.")
    return name


def name_key(name: str) -> str:
    """The same for names that differ only in case, Unicode form or invisible characters."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKD", name).casefold())
    if folded.isascii() and folded.isprintable():
        return " ".join(folded.split())
    unseen = JOINERS + BLANK_LOOKING
    visible = (c for c in " ".join(folded.split()) if c.isprintable() and c not in unseen)
    return " ".join("".join(c for c in visible if not "\ufe00" <= c <= "\ufe0f").split())


def without_accents(name: str) -> str:
    """The same for Élodie and elodie: to sort names, and to catch a name typed in haste."""
    return LATIN_ACCENTS.sub("", unicodedata.normalize("NFD", name_key(name)))


def clean_pin(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip()


def check_new_pin(text: str) -> str:
    pin = clean_pin(text)
    least = MIN_PIN if pin.isdecimal() else MIN_PASSPHRASE
    if not least <= len(pin) <= MAX_PIN or not pin.isprintable():
        raise UserError(
            f"A PIN is {MIN_PIN} or more digits, or a passphrase of {MIN_PASSPHRASE} to "
            f"{MAX_PIN} characters."
        )
    return pin
