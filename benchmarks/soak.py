"""The server's memory over 20 minutes of steady play and browsing. Linux only."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from pathlib import Path
from statistics import median

from benchmarks.crowd import letters, sign_up
from benchmarks.measuring import new_club, report
from indexer.api import Database, open_lexicon
from tests.support.pages import go_to
from tests.support.programs import Server, chromium

MINUTES = 20
PLAYERS = 40
PAGES = ["History", "Leaderboards", "Compare", "Coach", "Daily", "Play"]


def main():
    with Server(new_club()) as server, Database(server.db) as db, chromium() as browser:
        crowd, until = sign_up(server, PLAYERS), time.monotonic() + 60 * MINUTES
        page = browser.new_context(base_url=server.url).new_page()
        page.request.post("/api/account/sign-in", data={"name": "p0", "pin": "2468"})
        samples = []
        with ThreadPoolExecutor(PLAYERS) as pool:
            playing = [pool.submit(play, visitor, open_lexicon(db), until) for visitor in crowd]
            for title in cycle(PAGES):
                if title == PAGES[0]:
                    page.goto("/")  # a new Streamlit session, as a new visitor makes
                go_to(page, title)
                time.sleep(3)
                status = Path(f"/proc/{server.process.pid}/status").read_text()
                samples.append(int(re.search(r"RssAnon:\s+(\d+)", status)[1]) / 1024)
                if time.monotonic() > until:
                    break
            rounds = sum(job.result() for job in playing)
    size = len(samples) // 4
    quarters = [median(samples[n * size : (n + 1) * size]) for n in range(4)]
    measured = (
        f"{', '.join(f'{mb:.0f}' for mb in quarters)} MB in each 5 minutes; {rounds:,} rounds"
    )
    report(
        "memory in steady play",
        measured,
        "last within 3% of the one before",
        quarters[3] < 1.03 * quarters[2],
    )


def play(visitor, lexicon, until):
    rounds = 0
    while time.monotonic() < until:
        game = visitor.call("rounds", {})
        for number, (word, _) in enumerate(lexicon.words(letters(game))[:9]):
            time.sleep(2)
            visitor.call(
                f"rounds/{game['id']}/entries", {"entries": [{"number": number, "text": word}]}
            )
        visitor.call(f"rounds/{game['id']}/finish", {})
        rounds += 1
    return rounds
