"""Queries and pages with a million rounds by 10,000 players."""

import shutil
import time
from random import Random
from statistics import median

from benchmarks.big_club import KEEN, PIN, big_club
from benchmarks.measuring import ms, new_club, new_path, report, seconds
from indexer.api import Database, open_lexicon
from tests.support.pages import go_to
from tests.support.programs import Server, chromium
from tests.support.scripted import play_best
from trainer.records import comparing, daily, guesses, history, leaderboards, players
from trainer.records.club import Club
from trainer.records.games import Format, Viewer
from trainer.rules.days import PERIODS

READY = {
    "Guess": ".pr-keyboard",
    "Daily": "text=Today's three racks",
    "Rooms": "text=Open the room",
    "Leaderboards": ".pr-own",
    "History": ".pr-opener",
    "Compare": "text=Words found, by length",
    "Study": ".pr-entry",
    "Coach": "text=Study them",
    "Words": "text=Your tiles",
    "Account": "text=Sign out",
    "Play": "text=How many words",
}


def main():
    large, small = big_club(1_000_000), big_club(100_000)
    for name, label in (("p2", "a typical player"), (KEEN, "a player with 20,000 rounds")):
        tenth = queries(small, name)
        for what, taken in queries(large, name).items():
            if name == "p2" or "board" not in what:
                growth = taken / tenth[what]
                measured = f"{ms(taken)}, {growth:.1f}× a tenth"
                report(f"{what}, {label}", measured, "< 50 ms, < 3×", taken < 0.05 and growth < 3)
    full, empty = a_round(shutil.copy(large, new_path())), a_round(new_club())
    report(
        "dealing and saving a ranked round",
        f"{ms(full)}, {full / empty:.1f}× empty",
        "≤ 2×",
        full <= 2 * empty,
    )
    pages(large)


def queries(path, name):
    with Database(path) as db:
        club = Club(db)
        player, other = players.named(club, name), players.named(club, "p3")
        viewer, form = Viewer(player.id), Format("rack", open_lexicon(db).version_id, 7, 20)

        def board(name):
            return max(
                seconds(lambda p=period: leaderboards.leaderboard(club, name, form, p, viewer), 15)
                for period in PERIODS
            )

        jobs = {
            "list of games": lambda: list(history.list_games(club, player.id, viewer, limit=16)),
            "progress": lambda: history.trend(club, player.id),
            "calendar and streaks": lambda: (
                history.activity(club, player.id),
                daily.progress(club, player.id),
            ),
            "bests and Guess record": lambda: (
                history.personal_bests(club, player.id),
                guesses.record_of(club, player.id),
            ),
            "comparison": lambda: comparing.compare(club, [player, other], viewer),
        }
        boards = {
            f"{name} board, slowest period": board(name)
            for name in ("rating", "best", "total", "word")
        }
        return boards | {what: seconds(job, 15) for what, job in jobs.items()}


def a_round(path):
    """Forty players take turns, so racks are shared and ratings move."""
    with Database(path) as db:
        club, lexicon = Club(db, rng=Random(1)), open_lexicon(db)
        turns = [players.named_or_new(club, f"p{n}") for n in range(2, 42)] * 5
        return median(
            seconds(lambda p=p: play_best(club, p, lexicon, 1 + p.id % 7), 1) for p in turns
        )


def pages(path):
    with Server(path) as server, chromium() as browser:
        page = browser.new_context(base_url=server.url).new_page()
        page.request.post("/api/account/sign-in", data={"name": KEEN, "pin": PIN})
        page.goto("/")
        page.wait_for_selector(READY["Play"])
        time.sleep(2)  # a person reads the first page
        times = {title: [] for title in READY}
        for title, ready in [*READY.items()] * 4:
            times[title].append(seconds(lambda t=title, r=ready: _open(page, t, r), 1))
            page.wait_for_selector("[data-test-script-state=notRunning]")
            time.sleep(0.5)
    for title, (first, *later) in times.items():
        report(
            f"the {title} page",
            f"{ms(first)} at first, then {ms(median(later))}",
            "< 1 s",
            max(first, median(later)) < 1,
        )


def _open(page, title, ready):
    go_to(page, title)
    # Polled here, because Playwright's own waits back off to half a second.
    while not page.locator(ready).first.is_visible():
        time.sleep(0.02)
