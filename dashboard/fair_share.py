"""Each visitor's share of this process's time, so that nobody can stall the others' rounds."""

import time
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from threading import Lock

from data.errors import SlowDown
from indexer.wording import describe_wait
from trainer.records.players import Player

FREE_SECONDS = 0.01  # of any one call; ordinary play never takes more
BURST_SECONDS = 2
SHARE = 0.02

_paid_up_at: dict[Hashable, float] = {}  # when each visitor's use will have been earned back
_lock = Lock()


@contextmanager
def metered(player: Player | None, address: str) -> Iterator[None]:
    """Charge the block's processor time to a visitor, and refuse one who is over their share."""
    who = player.id if player and not player.is_guest else address
    wait = _paid_up_at.get(who, 0) - time.monotonic() - BURST_SECONDS / SHARE
    if wait > 0:
        raise SlowDown(f"That is a lot of work for the server; try again {describe_wait(wait)}.")
    started = time.thread_time()
    try:
        yield
    finally:
        if (used := time.thread_time() - started - FREE_SECONDS) > 0:
            _charge(who, used)


def _charge(who: Hashable, seconds: float) -> None:
    now = time.monotonic()
    with _lock:
        for paid in [visitor for visitor, at in _paid_up_at.items() if at < now]:
            del _paid_up_at[paid]
        _paid_up_at[who] = _paid_up_at.get(who, now) + seconds / SHARE
