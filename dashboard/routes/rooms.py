"""Routes for rooms."""

import time
from functools import lru_cache
from typing import Any

from dashboard import payloads
from dashboard.hosting import club
from dashboard.routes.calls import COSTLY, POLLS, Call, route
from indexer.catalogue import lexicon_for_version
from trainer.records import rooms, throttles
from trainer.records.club import clean_code
from trainer.records.rooms import Room, Seat
from trainer.rules.rack_round import DEFAULT_SECONDS, DEFAULT_TILES

SHARED_SECONDS = 0.25  # polls within one such slice of time share a reading of the room
HOST_NOTED_EVERY = 5
SEATS_SHOWN = 40
BEST_WORDS = 5


@lru_cache(maxsize=32)
def _shared_reading(code: str, _slice: int) -> Room:
    return rooms.look(club(), code)


def _code(call: Call) -> str:
    return clean_code(call.request.path_params["code"])


def poll(call: Call) -> dict[str, Any]:
    room = _shared_reading(_code(call), int(time.monotonic() / SHARED_SECONDS))
    is_host = call.visitor and call.visitor.id == room.host_id
    if is_host and club().now() - room.host_seen_at > HOST_NOTED_EVERY:
        rooms.note_host(club(), room)
    return _state(room, call)


def create(call: Call) -> dict[str, Any]:
    size, seconds = call.field("tiles", DEFAULT_TILES), call.field("seconds", DEFAULT_SECONDS)
    count, plays = call.field("rounds", rooms.DEFAULT_ROUNDS), call.field("host_plays", True)
    host, lexicon = call.member(), call.lexicon()
    throttles.spend(club(), throttles.ROOMS, host.id)
    code = rooms.create(club(), host, lexicon, size, seconds, count)
    if plays:
        rooms.join(club(), host, code)
    return {"code": code}


def join(call: Call) -> dict[str, Any]:
    rooms.join(club(), call.member(), _code(call))
    return _state(rooms.look(club(), _code(call)), call)


def start(call: Call) -> dict[str, Any]:
    rooms.start_round(club(), call.member(), _code(call), call.field("number", 1))
    return _state(rooms.look(club(), _code(call)), call)


def take_rack(call: Call) -> dict[str, Any]:
    return payloads.rack_round(rooms.take_rack(club(), call.member(), _code(call)))


def _state(room: Room, call: Call) -> dict[str, Any]:
    me, now = call.visitor.id if call.visitor else None, club().now()
    phase = room.phase()
    shown = [s for place, s in enumerate(room.seats) if place < SEATS_SHOWN or s.player_id == me]
    state = {
        "code": room.code,
        "host": room.host,
        "phase": phase,
        "number": room.number,
        "rounds": room.rounds,
        "size": room.size,
        "seconds": room.seconds,
        "starts_in": room.starts_at - now if room.number else None,
        "players": len(room.seats),
        "joined": room.has(me),
        "can_start": room.may_start(me),
        "standings": [_line(seat, me) for seat in shown],
    }
    if room.puzzle and phase != "countdown":
        state["tiles"] = payloads.tiles(room.tile_set, room.puzzle.rack)
    if phase in ("review", "over"):
        state["review"] = _review(room)
    return state


def _line(seat: Seat, me: int | None) -> dict[str, Any]:
    line = {"rank": seat.rank, "name": seat.name, "score": seat.score, "total": seat.total}
    return line | {"you": seat.player_id == me}


@lru_cache(maxsize=32)
def _review(room: Room) -> dict[str, Any]:
    assert room.puzzle
    finders = room.finders()
    best = list(room.puzzle.answers.items())[:BEST_WORDS]
    lexicon = lexicon_for_version(club().db, room.version_id)
    definitions = lexicon.definitions(word for word, _ in best) if lexicon else {}
    alone = [(s.name, [word for word in s.found if finders[word] == 1]) for s in room.seats]
    return {
        "best": [
            {"word": w, "points": p, "finders": finders[w], "definition": definitions.get(w)}
            for w, p in best
        ],
        "unique": [
            {"name": name, "words": room.puzzle.best_first(words)} for name, words in alone if words
        ],
    }


ROUTES = [
    route("GET", "/rooms/{code}", poll, POLLS, always=True),
    route("POST", "/rooms", create, COSTLY),
    route("POST", "/rooms/{code}/join", join),
    route("POST", "/rooms/{code}/start", start),
    route("POST", "/rooms/{code}/rack", take_rack, always=True),
]
