"""Checking a form so that each wrong field gets its own message."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

from data.errors import SlowDown, StorageError, UserError


class FieldErrors(UserError):
    def __init__(self, **fields: str) -> None:
        super().__init__(" ".join(fields.values()))
        self.fields = fields


class Form:
    """Gathers the errors of its `field` blocks, and raises them together at its end."""

    def __enter__(self) -> Self:
        self.problems: dict[str, str] = {}
        return self

    def __exit__(self, kind: object, *_: object) -> None:
        if self.problems and kind is None:
            raise FieldErrors(**self.problems)

    @contextmanager
    def field(self, name: str) -> Iterator[None]:
        try:
            yield
        except (SlowDown, StorageError):
            raise
        except UserError as error:
            self.problems |= error.fields if isinstance(error, FieldErrors) else {name: str(error)}
