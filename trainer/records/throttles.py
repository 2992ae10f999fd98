"""Rate limits, kept in the database so that no new tab, process or restart resets them."""

from typing import NamedTuple

from sqlalchemy import Connection, delete, select

from data.errors import SlowDown
from data.schema import throttles
from data.statements import upsert
from indexer.wording import describe_wait
from trainer.records.club import Club

FREE_PIN_TRIES = 5
FIRST_WAIT = 30
LONGEST_WAIT = 4 * 3600
PIN_MEMORY = 7 * 86_400


class Allowance(NamedTuple):
    what: str
    times: int
    seconds: int


# For one address, which a whole club night may share.
SIGN_UPS = Allowance("sign-ups", 300, 3600)
SIGN_INS = Allowance("sign-ins", 600, 600)
GUESTS = Allowance("new guests", 600, 3600)
GUEST_GAMES = Allowance("games by guests", 300, 60)
# For one player.
ROOMS = Allowance("new rooms", 30, 3600)
GAMES = Allowance("new games", 120, 60)
REPORTS = Allowance("self-reported scores", 30, 86_400)


def spend(club: Club, allowance: Allowance, who: object) -> None:
    key, now = f"{allowance.what}:{who}", club.now()
    with club.db.write() as connection:
        count, _, forget_at = _current(connection, key, now)
        if count >= allowance.times:
            wait = describe_wait(forget_at - now)
            raise SlowDown(f"Too many {allowance.what}; try again {wait}.")
        _store(connection, key, count + 1, 0, forget_at or now + allowance.seconds)


def count_pin_try(club: Club, key: str) -> None:
    """Counted before the PIN is checked, so that tries made side by side can't slip past."""
    now = club.now()
    with club.db.write() as connection:
        count, blocked_until, _ = _current(connection, key, now)
        if blocked_until > now:
            when = describe_wait(blocked_until - now)
            raise SlowDown(
                f"Too many wrong PINs; try again {when}, or ask the organiser for a new one."
            )
        extra = count + 1 - FREE_PIN_TRIES
        wait = min(FIRST_WAIT * 2 ** min(extra, 20), LONGEST_WAIT) if extra >= 0 else 0
        _store(connection, key, count + 1, now + wait, now + PIN_MEMORY)


def forget(connection: Connection, *keys: str) -> None:
    connection.execute(delete(throttles).where(throttles.c.key.in_(keys)))


def _current(connection: Connection, key: str, now: float) -> tuple[int, float, float]:
    connection.execute(delete(throttles).where(throttles.c.forget_at <= now))
    row = connection.execute(select(throttles).where(throttles.c.key == key)).first()
    return (row[1], row.blocked_until, row.forget_at) if row else (0, 0, 0)


def _store(connection: Connection, key: str, count: int, blocked: float, forget_at: float) -> None:
    row = {"key": key, "count": count, "blocked_until": blocked, "forget_at": forget_at}
    upsert(connection, throttles, [row])
