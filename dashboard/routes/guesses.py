"""Routes for Guess."""

from typing import Any

from dashboard import payloads
from dashboard.hosting import club
from dashboard.routes.calls import COSTLY, Call, route
from data.errors import UserError
from trainer.records import daily, guesses
from trainer.records.finishing import finish, settle_overdue
from trainer.records.games import Game, own_game, running
from trainer.rules.boards import Mode
from trainer.rules.guess import DEFAULT_LENGTH


def current(call: Call) -> dict[str, Any]:
    games = running(club(), call.visitor.id) if call.visitor else []
    return {"games": [payloads.guess_game(game) for game in games if game.mode == Mode.GUESS]}


def start(call: Call) -> dict[str, Any]:
    hard, length = call.field("hard", False), call.field("length", DEFAULT_LENGTH)
    is_daily, day, lexicon = call.field("daily", False), call.day(), call.lexicon()
    if is_daily:
        return payloads.guess_game(daily.start_guess(club(), call.starter(), hard, day))
    return payloads.guess_game(guesses.start(club(), call.starter(), lexicon, length, hard))


def _own(call: Call) -> Game:
    settle_overdue(club())
    return own_game(club(), call.path_id(), call.player().id, Mode.GUESS)


def show(call: Call) -> dict[str, Any]:
    return payloads.guess_game(_own(call))


def send_try(call: Call) -> dict[str, Any]:
    text, number = call.field("text", ""), call.field("number", 0)
    return payloads.guess_game(
        guesses.submit(club(), call.path_id(), call.player().id, text, number)
    )


def give_up(call: Call) -> dict[str, Any]:
    game = _own(call)
    return payloads.guess_game(finish(club(), game.id, game.player_id))


def review(call: Call) -> dict[str, Any]:
    game = _own(call)
    if not game.finished:
        raise UserError("The review comes when the game is over.")
    return payloads.guess_analysis(game)


ROUTES = [
    route("POST", "/guesses", start, COSTLY),
    route("GET", "/guesses/current", current),
    route("GET", "/guesses/{id}", show),
    route("POST", "/guesses/{id}/tries", send_try, always=True),
    route("POST", "/guesses/{id}/finish", give_up),
    route("GET", "/guesses/{id}/review", review, COSTLY),
]
