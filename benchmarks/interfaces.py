"""Every command, screen, API call and route, on small and large inputs."""

import shutil
import time
from collections import defaultdict
from itertools import count, islice
from statistics import median

from benchmarks.big_club import KEEN, PIN, big_club
from benchmarks.measuring import (
    against_bare_import,
    debian_list,
    ms,
    new_club,
    new_path,
    primerack,
    report,
    seconds,
)
from indexer.api import Database, Query, Span, open_lexicon, search
from tests.support.programs import Server
from tests.support.terminal import Terminal

READING = [
    "--help",
    "lexicons",
    "distributions",
    "club",
    "info RETAINS",
    "judge QI ZA",
    "words AEINR??",
    "search --length 7 --most-probable 500",
    "search --pattern *ZZ*",
    "search --definition bird",
    f"history --player {KEEN}",
    "leaderboard --board rating",
    f"compare {KEEN} p2",
    f"coach --player {KEEN}",
    "player list",
    "draw -l english --count 1",
    "words AEEGILNOPRSTU??",
    "words AEINRS? --lexicon french",
    "words AEINRS? --lexicon polish",
    "words ACEIKŁNOPRSWYZ? --lexicon polish",
    "search --includes ŹŃ --lexicon polish",
]
WORKING = [
    f"play --player {KEEN}",
    "play --tiles 15 --lexicon polish",
    f"guess --player {KEEN}",
    f"study --player {KEEN} due",
    "search --format csv",
    f"export --player {KEEN}",
]
SCREENS = {
    "play --time 60": "Type a word",
    "guess": "Try 1",
    "draw -l english": "Accept",
    f"study --player {KEEN}": "Type every",
}


def main():
    path = shutil.copy(big_club(1_000_000), new_path())
    for name in ("french", "polish"):
        if words := debian_list(name):
            primerack(path, "index", words, "-l", name)
    with Database(path) as db:
        missing = {"french", "polish"} - {
            name for (name,) in db.fetch("SELECT name FROM lexicons", ())
        }
    for command in READING + WORKING:
        if not missing & set(command.split()):
            taken, ratio = against_bare_import(lambda c=command: primerack(path, *c.split()), 5)
            goal = ("≤ 1.6×", ratio <= 1.6) if command in READING else ()
            report(f"`{command}`", f"{ms(taken)}, {ratio:.1f}× the import", *goal)
    megabytes = path.stat().st_size / 1e6
    report(
        f"`backup` of {megabytes:,.0f} MB",
        f"{seconds(lambda: primerack(path, 'backup', new_path()), 1):.1f} s",
    )
    report(
        "`copy` of a new club",
        f"{seconds(lambda: primerack(new_club(), 'copy', new_path()), 1):.1f} s",
    )
    screens(path)
    api(path, [name for name in ("english", "french", "polish") if name not in missing])
    routes(path)


def screens(path):
    for command, ready in SCREENS.items():
        with Terminal(path) as terminal:
            terminal.shows("$")
            taken = seconds(
                lambda t=terminal, c=command, r=ready: (t.enter(f"primerack {c}"), t.shows(r)), 1
            )
        report(f"the screen of `{command}` opens", ms(taken), "< 1 s", taken < 1)


def api(path, names):
    with Database(path) as db:
        lexicons = [open_lexicon(db, name) for name in names]
        calls = {
            "`words`, 7 tiles": lambda x: x.words("AEINRST"),
            "`words`, 15 tiles and 2 blanks": lambda x: x.words("AEEGILNOPRSTU??"),
            "`info`": lambda x: x.info("PORTA"),
            "`judge`": lambda x: x.judge(["NA", "TA"]),
            "`search`, 500 likeliest sevens": lambda x: list(
                search(x, Query(length=Span(7, 7), most_probable=500))
            ),
            "`search`, first 500 of `*A*`": lambda x: list(
                islice(search(x, Query(pattern="*A*")), 500)
            ),
        }
        for what, call in calls.items():
            times = [ms(seconds(lambda c=call, x=lexicon: c(x), 3)) for lexicon in lexicons]
            report(f"Python {what} ({', '.join(names)})", ", ".join(times))


def routes(path):
    times, fresh = defaultdict(list), count()
    with Server(path) as server:
        client = server.client()

        def call(route, body=None, **parts):
            started = time.perf_counter()
            response = client.request(
                "GET" if body is None else "POST", route.format(**parts), json=body
            )
            times[f"{response.request.method} {route}"].append(time.perf_counter() - started)
            return response.raise_for_status().json()

        for _ in range(5):
            call("account/sign-up", {"name": f"new{next(fresh)}", "pin": PIN})
            call("account/pin", {"pin": PIN, "new_pin": PIN})
            call("account/delete", {"pin": PIN})
            call("account/sign-in", {"name": KEEN, "pin": PIN})
            _play_everything(call)
            call("account/sign-out", {})
    for route, each in times.items():
        report(f"`{route}`", ms(median(each)))


def _play_everything(call):
    game = call("rounds", {})["id"]
    call("rounds/current")
    call("rounds/{id}/entries", {"entries": [{"number": 1, "text": "at"}]}, id=game)
    for route, body in (("/finish", {}), ("", None), ("/challenge", {})):
        call("rounds/{id}" + route, body, id=game)
    call("scores/{id}/delete", {"pin": PIN}, id=game)
    game = call("guesses", {})["id"]
    call("guesses/current")
    call("guesses/{id}/tries", {"text": "xylyl"}, id=game)
    for route, body in (("/finish", {}), ("", None), ("/review", None)):
        call("guesses/{id}" + route, body, id=game)
    call("self-reported", {"name": KEEN, "pin": PIN, "score": "4"})
    card = call("cards/next", {})["card"]["id"]
    call("cards/{id}/check", {"give_up": True}, id=card)
    call("cards/{id}/grade", {"grade": 3}, id=card)
    code = call("rooms", {"seconds": 1})["code"]
    for route, body in (("/join", {}), ("/start", {}), ("", None)):
        state = call("rooms/{code}" + route, body, code=code)
    time.sleep(state["starts_in"] + 0.05)
    call("rooms/{code}/rack", {}, code=code)
    time.sleep(3.1)
