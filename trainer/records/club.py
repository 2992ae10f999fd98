"""A club: its database, its clock, its source of chance, and its settings."""

import time
from collections.abc import Callable
from datetime import date, datetime
from random import Random, SystemRandom
from zoneinfo import ZoneInfo

from sqlalchemy import bindparam, delete, select

from data.database import Database
from data.errors import UserError
from data.schema import settings
from data.statements import upsert

TIME_ZONE = "time_zone"
SIGN_UP_CODE = "sign_up_code"
CODE_CHARACTERS = "BCDFGHJKMNPQRSTVWXZ23456789"  # none that look alike, and no words

_SETTING = select(settings.c.value).where(settings.c.name == bindparam("name"))


class Club:
    def __init__(
        self, db: Database, now: Callable[[], float] = time.time, rng: Random | None = None
    ) -> None:
        self.db = db
        self.now = now
        self.rng = rng or SystemRandom()
        if self.setting(TIME_ZONE) is None:
            self.set_time_zone(_this_machines_zone())

    def setting(self, name: str) -> str | None:
        with self.db.read() as connection:
            value: str | None = connection.scalar(_SETTING, {"name": name})
        return value

    def set(self, name: str, value: str | None) -> None:
        with self.db.write() as connection:
            if value is None:
                connection.execute(delete(settings).where(settings.c.name == name))
            else:
                upsert(connection, settings, [{"name": name, "value": value}])

    def set_time_zone(self, name: str) -> None:
        try:
            ZoneInfo(name)
        except (KeyError, ValueError, OSError):
            raise UserError(f"{name!r} is not a time zone; write one like Europe/Paris.") from None
        self.set(TIME_ZONE, name)

    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.setting(TIME_ZONE) or "UTC")

    def moment(self) -> tuple[float, date]:
        """The time, and the club's day at that time."""
        zone, now = self.zone(), self.now()
        return now, datetime.fromtimestamp(now, zone).date()

    def today(self) -> date:
        return self.moment()[1]

    def new_code(self, length: int) -> str:
        return "".join(self.rng.choices(CODE_CHARACTERS, k=length))


def _this_machines_zone() -> str:
    from tzlocal import get_localzone_name

    try:
        return ZoneInfo(get_localzone_name() or "UTC").key
    except (LookupError, ValueError, OSError):
        return "UTC"


def clean_code(text: str) -> str:
    """A room's or challenge's code as someone typed it, or from the end of a pasted link."""
    return "".join(c for c in text.upper().rpartition("=")[2][:40] if c.isascii() and c.isalnum())
