"""From one player's word to their new score in the other browsers of a room."""

import time
from random import Random
from statistics import median

from benchmarks.measuring import ms, new_club, report
from indexer.api import Database, open_lexicon
from tests.support.pages import rack_on, type_words
from tests.support.programs import Server, chromium

SHOWS = """line => [...document.querySelectorAll(".pr-table tbody tr")]
  .some((row) => row.textContent.includes(line))"""


def main():
    with Server(new_club()) as server, chromium() as browser, Database(server.db) as db:
        typist, *others = pages = [browser.new_page(base_url=server.url) for _ in range(3)]
        for page, name in zip(pages, ("typist", "second", "third"), strict=True):
            page.request.post("/api/account/sign-up", data={"name": name, "pin": "2468"})
        code = typist.request.post("/api/rooms", data={"seconds": 120}).json()["code"]
        for page in pages:
            page.goto(f"/rooms?code={code}")
        typist.get_by_text("Players: 3").wait_for()
        typist.get_by_role("button", name="Start round 1").click()
        (rack,) = {rack_on(page) for page in pages}
        rng, score, times = Random(1), 0, []
        for word, points in open_lexicon(db).words(rack)[:25]:
            time.sleep(rng.random())  # so that words fall at any point between two polls
            score, started = score + points, time.perf_counter()
            type_words(typist, [word])
            for page in others:
                page.wait_for_function(SHOWS, arg=f"typist{score}", polling=10)
            times.append(time.perf_counter() - started)
    measured = f"{ms(median(times))}, worst {ms(max(times))} of {len(times)} words"
    report("a word shows in the others' scores", measured, "< 1.5 s", max(times) < 1.5)
