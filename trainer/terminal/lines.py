"""Reading stdin an entry a line, without waiting past a deadline."""

import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from queue import Empty, Queue
from threading import Thread

LONGEST_LINE = 10_000
BATCH = 1000


def each_line() -> Iterator[str]:
    """The lines that are not blank."""
    # A reader of its own, since Python can't exit while a thread is blocked on sys.stdin.
    with open(sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False) as stream:
        while line := stream.readline(LONGEST_LINE):
            if line.strip():
                yield line.strip()


def timed_lines(seconds: float) -> Iterator[list[tuple[str, float]]]:
    """Lines with their seconds from now, as they come, until the input ends or time is up."""
    started = time.monotonic()
    arrived: Queue[tuple[str, float] | None] = Queue(BATCH)

    def read() -> None:
        with suppress(OSError):
            for line in each_line():
                arrived.put((line, time.monotonic() - started))
        arrived.put(None)

    Thread(target=read, daemon=True).start()
    while True:
        try:
            batch = [arrived.get(timeout=max(0, started + seconds - time.monotonic()))]
        except Empty:
            return
        batch += [arrived.get() for _ in range(arrived.qsize())]
        in_time = [entry for entry in batch if entry and entry[1] <= seconds]
        if in_time:
            yield in_time
        if len(in_time) < len(batch):
            return
