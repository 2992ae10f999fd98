"""Reading a user's text file, plain or gzip."""

import codecs
import gzip
import io
import zlib
from pathlib import Path

import webencodings

from data.errors import UserError

MAX_BYTES = 256 * 2**20
JOINERS = "\u200c\u200d"  # invisible, but part of Persian and Indic spelling and of emoji


def read_text(path: Path, encoding: str | None = None, limit: int = MAX_BYTES) -> str:
    """The file's text with plain line ends. A byte-order mark overrules `encoding`."""
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
        if content.startswith(b"\x1f\x8b"):
            content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(limit + 1)
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise UserError(f"{path} is a damaged or incomplete gzip file.") from None
    except OSError as error:
        raise UserError(f"Can't read {path}: {error.strerror}.") from None
    if len(content) > limit:
        raise UserError(f"{path} is larger than the limit of {limit >> 20} MB of text.")
    not_text = UserError(
        f"{path} is not a text file. Save it as plain text; if it is UTF-16, "
        "say so with --encoding utf-16-le."
    )
    try:
        codec = webencodings.Encoding(encoding, codecs.lookup(encoding or "utf-8"))
        text: str = webencodings.decode(content, codec, errors="strict")[0]
    except LookupError:
        raise UserError(f"--encoding {encoding} is not an encoding; try windows-1252.") from None
    except UnicodeError:
        if b"\0" in content:
            raise not_text from None
        raise UserError(
            f"{path} is not {encoding or 'UTF-8'} text. Name its encoding, "
            "such as --encoding windows-1252, or save it as UTF-8."
        ) from None
    if "\0" in text:
        raise not_text
    return text.replace("\r\n", "\n").replace("\r", "\n")


def printable(text: str) -> str:
    """Text that can't steer a terminal: control characters become spaces."""
    return (
        text
        if text.isprintable()
        else "".join(c if c.isprintable() or c in JOINERS else " " for c in text)
    )
