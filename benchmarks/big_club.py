"""A made-up year of a large club, written straight into the tables."""

import json
import time
from collections import defaultdict
from datetime import UTC, datetime
from functools import cache
from random import Random
from statistics import mean

from benchmarks.measuring import new_club
from data import schema
from data.statements import insert_rows
from indexer.api import Database, open_lexicon
from tests.support.scripted import words_found
from trainer.records import accounts, players
from trainer.records.club import Club
from trainer.records.games import format_id
from trainer.records.ladder import SEATS
from trainer.records.rounds import rack_format
from trainer.rules.boards import RATED_RACKS, RATING, Outcome, advance, matchpoints
from trainer.rules.days import period_start
from trainer.rules.dealing import Deal, deal

PLAYERS = 10_000
KEEN = "p1"  # plays two racks in every five, which is 20,000 rounds in a million
PIN = "2468"


@cache
def big_club(rounds: int):
    rng, path = Random(1), new_club()
    with Database(path) as db:
        club, lexicon = Club(db), open_lexicon(db)
        club.set_time_zone("UTC")
        puzzles = [_with_results(deal(lexicon, Deal(), rng), rng) for _ in range(300)]
        with db.write() as connection:
            form = format_id(connection, rack_format(lexicon, 7, 20))
            names = ({"id": n, "name": f"p{n}", "name_key": f"p{n}"} for n in range(1, PLAYERS + 1))
            _insert(connection, schema.players, (row | {"preferences": "{}"} for row in names))
            _play(connection, form, puzzles, rounds // SEATS, rng)
        for name in (KEEN, "p2"):
            accounts.set_pin(club, players.named(club, name), PIN)
    return path


def _insert(connection, table, rows):
    names = table.columns.keys()
    insert_rows(connection, table, [list(map(row.get, names)) for row in rows])


def _with_results(puzzle, rng):
    results = []
    for _ in range(SEATS):
        found = words_found(puzzle.answers, rng.gauss(-1, 1), rng)[:8] or list(puzzle.answers)[:1]
        results.append(
            {
                "score": sum(puzzle.answers[word] for word in found),
                "found": " ".join(found),
                "entered": len(found),
                "by_length": json.dumps(puzzle.by_length(found)),
                "best_word": found[0],
                "best_points": puzzle.answers[found[0]],
            }
        )
    for result, points in zip(results, matchpoints([r["score"] for r in results]), strict=True):
        result["matchpoints"] = points
    return puzzle, json.dumps(puzzle.answers), results


def _play(connection, form, puzzles, racks, rng):
    standings, earned, now = defaultdict(dict), defaultdict(list), time.time() - 60
    for rack_id in range(1, racks + 1):
        puzzle, answers, results = rng.choice(puzzles)
        at = now - 365 * 86_400 * (1 - rack_id / racks)
        day, tiles = datetime.fromtimestamp(at, UTC).date(), "".join(puzzle.rack)
        rack = {
            "id": rack_id,
            "format_id": form,
            "tiles": tiles,
            "answers": answers,
            "public_at": at,
        }
        rack |= {
            "alphagram": f"{tiles}{rack_id}",
            "possible": puzzle.possible,
            "common_only": 0,
            "seats": 0,
        }
        shared = {
            "format_id": form,
            "origin": "dealt",
            "ranked": 1,
            "day": str(day),
            "rack_id": rack_id,
        }
        shared |= {"started_at": at - 20, "deadline": at, "wrong": 0, "deleted": 0, "hard": 0}
        seated = rng.sample(range(2, PLAYERS + 1), SEATS)
        if rack_id % 5 < 2:
            seated[rng.randrange(SEATS)] = 1
        games, entries = [], []
        for game_id, (player, result) in enumerate(
            zip(seated, results, strict=True), rack_id * SEATS
        ):
            games.append({"id": game_id, "player_id": player, **shared, **result})
            entries += [
                (game_id, n, w, "valid", puzzle.answers[w], 2.0 * n)
                for n, w in enumerate(result["found"].split())
            ]
            outcome = Outcome(game_id, "rack", day, result["score"], result["best_points"], None)
            standings[player].update(list(advance(standings[player], outcome)))
            earned[player].append(result["matchpoints"])
        _insert(connection, schema.racks, [rack])
        _insert(connection, schema.games, games)
        insert_rows(connection, schema.entries, entries)
    for player, own in standings.items():
        recent = earned[player][-RATED_RACKS:]
        own[RATING, "all"] = (
            period_start("all", day),
            round(100 * mean(recent), 1),
            len(recent),
            None,
        )
        rows = [(player, form, *key, str(start), *rest) for key, (start, *rest) in own.items()]
        insert_rows(connection, schema.standings, rows)
