"""Routes for rack rounds."""

from typing import Any

from dashboard import payloads
from dashboard.hosting import club
from dashboard.routes.calls import COSTLY, Call, checked, route
from data.errors import UserError
from indexer.catalogue import default_name
from indexer.tiles import BLANK
from trainer.records import challenges, coaching, daily, players, rounds
from trainer.records.finishing import finish, settle_overdue
from trainer.records.games import Game, Origin, own_game, running
from trainer.records.players import Player
from trainer.rules.boards import Mode
from trainer.rules.dealing import Deal
from trainer.rules.rack_round import DEFAULT_SECONDS, DEFAULT_TILES

MAX_BATCH = 100
# Blanks on a long rack give tens of thousands of answers, which every entry would have to load.
BLANK_WEIGHT, MAX_WEIGHT = 4, 16


def _running_rounds(player: Player | None) -> list[Game]:
    return [game for game in running(club(), player.id) if game.mode == Mode.RACK] if player else []


def current(call: Call) -> dict[str, Any]:
    games = [game for game in _running_rounds(call.visitor) if game.origin != Origin.ROOM]
    return {"round": payloads.rack_round(games[0]) if games else None}


def start(call: Call) -> dict[str, Any]:
    """One round at a time: a ranked one is resumed, so no practice rack can give its words away."""
    kind, code, day = call.field("kind", "dealt"), call.field("code", ""), call.day()
    seconds, lexicon = call.field("seconds", DEFAULT_SECONDS), call.lexicon()
    wanted = Deal(
        size=call.field("tiles", DEFAULT_TILES),
        blanks=call.field("blanks", 0),
        bingo=call.field("bingo", False),
        common_only=call.field("common", False),
        rack=call.field("rack", "").strip() or None,
    )
    if kind not in ("dealt", "daily", "challenge", "coached"):
        raise UserError("kind must be dealt, daily, challenge or coached.")
    rack = lexicon.tile_set.rack(wanted.rack) if wanted.rack else ()
    size, blanks = (len(rack), rack.count(BLANK)) if rack else (wanted.size, wanted.blanks)
    if size + BLANK_WEIGHT * blanks > MAX_WEIGHT:
        raise UserError("Here, a rack has up to 12 tiles with a blank, or 8 with two.")
    player = call.starter()
    for game in _running_rounds(player):
        if game.origin == Origin.ROOM:
            raise UserError("You are in a room's round; go back to the room to finish it.")
        if game.ranked:
            return payloads.rack_round(game)
        finish(club(), game.id, player.id)
    if kind == "daily":
        game = daily.start_rack(club(), player, day)
    elif kind == "challenge":
        game = challenges.accept(club(), player, code)
    elif kind == "coached":
        game = coaching.start_coached(club(), call.member(), lexicon, wanted.size, seconds)
    else:
        game = rounds.start(club(), player, lexicon, wanted, seconds)
        # One who keeps to the club's lexicon follows it when it changes.
        own = None if lexicon.name == default_name(club().db) else lexicon.name
        players.remember(club(), player, lexicon=own, tiles=wanted.size, seconds=seconds)
    return payloads.rack_round(game)


def show(call: Call) -> dict[str, Any]:
    settle_overdue(club())
    return payloads.rack_round(own_game(club(), call.path_id(), call.player().id))


def send_entries(call: Call) -> dict[str, Any]:
    sent: list[Any] = call.field("entries", [])
    if len(sent) > MAX_BATCH or not all(isinstance(entry, dict) for entry in sent):
        raise UserError(f"entries must be up to {MAX_BATCH} objects, each a number and a text.")
    numbered = [
        (checked("number", entry.get("number"), int), checked("text", entry.get("text"), str))
        for entry in sent
    ]
    game, judged = rounds.receive(club(), call.path_id(), call.player().id, numbered)
    return {"verdicts": payloads.verdicts(judged), **payloads.progress(game)}


def end(call: Call) -> dict[str, Any]:
    game = own_game(club(), call.path_id(), call.player().id, Mode.RACK)
    return payloads.rack_round(finish(club(), game.id, game.player_id))


def challenge(call: Call) -> dict[str, Any]:
    return {"code": challenges.code_for(club(), call.path_id(), call.player().id)}


ROUTES = [
    route("POST", "/rounds/{id}/entries", send_entries, always=True),
    route("POST", "/rounds", start, COSTLY),
    route("GET", "/rounds/current", current),
    route("GET", "/rounds/{id}", show),
    route("POST", "/rounds/{id}/finish", end),
    route("POST", "/rounds/{id}/challenge", challenge),
]
