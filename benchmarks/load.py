"""200 players in one live room, on one server process and SQLite."""

import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from random import Random
from statistics import quantiles

from benchmarks.crowd import Visitor, letters, sign_up, sleep_until
from benchmarks.measuring import ms, new_club, report
from indexer.api import Database, open_lexicon
from tests.support.programs import Server

PLAYERS = 200
SECONDS = 40
ROOM_ENTRIES = (
    "SELECT game_id, number FROM entries JOIN games ON id = game_id WHERE origin = 'room'"
)


def main():
    for what, pests in (("200 players", 0), ("200 players, while a visitor makes costly calls", 4)):
        with Server(new_club()) as server, Database(server.db) as db:
            time.sleep(2)
            *crowd, pest = sign_up(server, PLAYERS + 1)
            tabs = [Visitor(server.port, pest.token) for _ in range(pests)]
            room = f"rooms/{crowd[0].call('rooms', {'seconds': SECONDS, 'rounds': 1})['code']}"
            for visitor in crowd:
                visitor.call(f"{room}/join", {})
                visitor.times.clear()
            starts = time.monotonic() + crowd[0].call(f"{room}/start", {})["starts_in"]
            with ThreadPoolExecutor(PLAYERS + pests) as pool:
                pestering = [pool.submit(pester, tab, starts + SECONDS) for tab in tabs]
                playing = [
                    pool.submit(play, v, n, room, starts, open_lexicon(db))
                    for n, v in enumerate(crowd)
                ]
                acknowledged = sorted(entry for job in playing for entry in job.result())
                for job in pestering:
                    job.result()
            once = acknowledged == sorted(db.fetch(ROOM_ENTRIES, ()))
        times = [each for visitor in crowd for each in visitor.times]
        errors, p95 = sum(len(visitor.errors) for visitor in crowd), quantiles(times, n=20)[-1]
        stored = f"{len(acknowledged):,} words {'each stored once' if once else 'NOT stored once'}"
        waits = f"p95 {ms(p95)}, worst {ms(max(times))} of {len(times):,} requests"
        measured = f"{waits}; {errors} errors; {stored}"
        report(what, measured, "p95 < 100 ms", p95 < 0.1 and once and not errors)


def play(visitor, number, room, starts, lexicon):
    """A poll each second and a word every other, from the common start until the results."""
    rng, acknowledged = Random(number), []
    sleep_until(starts + 0.02)
    game = visitor.call(f"{room}/rack", {})
    words = [word for word, _ in lexicon.words(letters(game))]
    offset = rng.random()
    for second in range(SECONDS + 4):
        sleep_until(starts + second + offset)
        visitor.call(room)
        if second % 2 == number % 2 and second < SECONDS - 1:
            entry = {"number": second, "text": rng.choice(words)}
            answer = visitor.call(f"rounds/{game['id']}/entries", {"entries": [entry]})
            acknowledged += [(game["id"], each["number"]) for each in answer.get("verdicts", [])]
    return acknowledged


def pester(visitor, until):
    """The dearest things that a visitor can ask of the routes, back to back."""
    for kind in cycle(["rounds", "guesses"]):
        if time.monotonic() > until:
            return
        if game := visitor.call(kind, {"rack": "AEEGILNOPRSTUDC", "length": 8}).get("id"):
            if kind == "guesses":
                visitor.call(f"guesses/{game}/tries", {"text": "zyzzyvas"})
            visitor.call(f"{kind}/{game}/finish", {})
            visitor.call(f"guesses/{game}/review" if kind == "guesses" else f"rounds/{game}")
        time.sleep(0.01)
