"""Routes that take a PIN."""

from typing import Any

from dashboard.hosting import club
from dashboard.routes.calls import COSTLY, Call, route
from data.errors import UserError
from trainer.records import accounts, guesses, removal, throttles
from trainer.records.players import Player
from trainer.rules.forms import Form
from trainer.rules.guess import puzzle_named, read_score, read_share_grid
from trainer.rules.names import check_new_pin


def _replace_session(call: Call, token: str) -> dict[str, Any]:
    if call.token:
        accounts.sign_out(club(), call.token)
    call.new_token = token
    return {}


def sign_up(call: Call) -> dict[str, Any]:
    name, pin, code = (call.field(field, "") for field in ("name", "pin", "code"))
    throttles.spend(club(), throttles.SIGN_UPS, call.address)
    return _replace_session(call, accounts.sign_up(club(), name, pin, code, call.visitor))


def sign_in(call: Call) -> dict[str, Any]:
    name, pin = call.field("name", ""), call.field("pin", "")
    throttles.spend(club(), throttles.SIGN_INS, call.address)
    return _replace_session(call, accounts.sign_in(club(), name, pin))


def sign_out(call: Call) -> dict[str, Any]:
    return _replace_session(call, "")


def _confirmed(call: Call) -> Player:
    player, pin = call.member(), call.field("pin", "")
    throttles.spend(club(), throttles.SIGN_INS, call.address)
    accounts.confirm(club(), player, pin)
    return player


def change_pin(call: Call) -> dict[str, Any]:
    new_pin = call.field("new_pin", "")
    with Form() as form, form.field("new_pin"):
        check_new_pin(new_pin)
    player = _confirmed(call)
    accounts.set_pin(club(), player, new_pin)
    call.new_token = accounts.sign_in(club(), player.name, new_pin)
    return {}


def delete_account(call: Call) -> dict[str, Any]:
    removal.delete_player(club(), _confirmed(call).id)
    return _replace_session(call, "")


def delete_score(call: Call) -> dict[str, Any]:
    game_id = call.path_id()
    removal.delete_score(club(), game_id, _confirmed(call).id)
    return {}


def report_score(call: Call) -> dict[str, Any]:
    name, pin, score, grid = (call.field(field, "") for field in ("name", "pin", "score", "grid"))
    throttles.spend(club(), throttles.SIGN_INS, call.address)
    results = set()
    with Form() as form:
        with form.field("name"):
            player = accounts.identify(club(), name, pin)
        with form.field("grid"):
            if grid.strip():
                results.add(read_share_grid(grid))
        with form.field("score"):
            if score.strip() or not grid.strip():
                results.add(read_score(score))
            if len(results) > 1:
                raise UserError("The score and the grid disagree; give just one of them.")
    throttles.spend(club(), throttles.REPORTS, player.id)
    tries = results.pop()
    guesses.report(club(), player, tries, puzzle_named(grid))
    return {"message": f"Logged {tries or 'X'}/6 on the self-reported board."}


ROUTES = [
    route("POST", "/account/sign-up", sign_up, COSTLY, always=True),
    route("POST", "/account/sign-in", sign_in, COSTLY, always=True),
    route("POST", "/account/sign-out", sign_out, always=True),
    route("POST", "/account/pin", change_pin, COSTLY),
    route("POST", "/account/delete", delete_account, COSTLY),
    route("POST", "/scores/{id}/delete", delete_score, COSTLY),
    route("POST", "/self-reported", report_score, COSTLY, always=True),
]
