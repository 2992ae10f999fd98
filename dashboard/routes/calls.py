"""From an HTTP request to a plain function and back: bodies, sessions and errors."""

import json
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any, TypeVar

from anyio import CapacityLimiter, to_thread
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from dashboard.fair_share import metered
from dashboard.hosting import SESSION_COOKIE, club, for_visitors, lexicon_names
from data.errors import NotFound, SlowDown, StorageError, UserError
from indexer.catalogue import open_lexicon
from indexer.lexicon import Lexicon
from trainer.records import accounts, throttles
from trainer.records.games import MAX_ID
from trainer.records.players import Player

MAX_BODY = 32 * 1024
MAX_TEXT = 1000
TYPE_NAMES = {str: "text", int: "a whole number", bool: "true or false", list: "a list"}
# Few threads, since they share one interpreter. Costly calls queue apart from live rounds, and
# a room's polls apart from its writes, which all come at once when a round starts.
QUICK, COSTLY, POLLS = CapacityLimiter(3), CapacityLimiter(2), CapacityLimiter(2)

T = TypeVar("T")


class SignInFirst(UserError):
    pass


class TooLarge(UserError):
    pass


STATUS = {NotFound: 404, SlowDown: 429, StorageError: 503, SignInFirst: 401, TooLarge: 413}


def checked(name: str, value: Any, kind: type[T]) -> T:
    if type(value) is not kind:
        raise UserError(f"{name} must be {TYPE_NAMES[kind]}.")
    if isinstance(value, int) and not 0 <= value <= MAX_ID:
        raise UserError(f"{name} is out of range.")
    if isinstance(value, str):
        if len(value) > MAX_TEXT:
            raise UserError(f"{name} is too long.")
        value = value.encode(errors="replace").decode().replace("\0", " ")
    return value  # type: ignore[no-any-return]


@dataclass
class Call:
    request: Request
    body: dict[str, Any]
    new_token: str | None = None  # "" clears the cookie

    def field(self, name: str, default: T) -> T:
        """A field of the body, which must have the type of its default."""
        value = self.body.get(name)
        return default if value is None else checked(name, value, type(default))

    def path_id(self) -> int:
        text = self.request.path_params["id"]
        if not (text.isascii() and text.isdigit() and len(text) < 10):
            raise NotFound("There is nothing with that id.")
        return int(text)

    def day(self) -> date | None:
        text = self.field("day", "")
        try:
            return date.fromisoformat(text) if text else None
        except ValueError:
            raise UserError("day must be a date like 2027-01-31.") from None

    def lexicon(self) -> Lexicon:
        name, names = self.field("lexicon", ""), lexicon_names()
        if name and name not in names:
            raise NotFound("The club has no lexicon of that name.")
        return open_lexicon(club().db, name or names[0])

    @property
    def address(self) -> str:
        return self.request.client.host if self.request.client else ""

    @property
    def token(self) -> str:
        return self.request.cookies.get(SESSION_COOKIE, "")

    @cached_property
    def visitor(self) -> Player | None:
        return accounts.player_for(club(), self.token)

    def player(self) -> Player:
        """Whoever holds a session, a guest included."""
        if self.visitor is None:
            raise SignInFirst("Sign in first.")
        return self.visitor

    def member(self) -> Player:
        if self.player().is_guest:
            raise SignInFirst("Sign in first.")
        return self.player()

    def starter(self) -> Player:
        """Who is starting a game; a stranger becomes a guest."""
        if self.visitor is None:
            throttles.spend(club(), throttles.GUESTS, self.address)
            self.visitor, self.new_token = accounts.admit_guest(club())
        player = self.player()
        # Guests cost nothing to make, so those of one address share an allowance.
        if player.is_guest:
            throttles.spend(club(), throttles.GUEST_GAMES, self.address)
        throttles.spend(club(), throttles.GAMES, player.id)
        return player


def route(
    method: str,
    path: str,
    handler: Callable[[Call], Any],
    threads: CapacityLimiter = QUICK,
    always: bool = False,
) -> Route:
    """`always` is for the moves of a running game and for signing in, which have limits of
    their own, and must go through even for a visitor who has had their share of the server.
    """

    def answer(call: Call) -> Response:
        with nullcontext() if always else metered(call.visitor, call.address):
            return JSONResponse(handler(call))

    async def endpoint(request: Request) -> Response:
        call = Call(request, {})
        try:
            if method == "POST":
                call.body = await _read_body(request)
            response = await to_thread.run_sync(answer, call, limiter=threads)
        except UserError as error:
            response = _refusal(error)
        response.headers["Cache-Control"] = "no-store"
        if call.new_token is not None:
            origin = request.headers.get("origin", "")
            response.set_cookie(
                SESSION_COOKIE,
                call.new_token,
                max_age=accounts.SESSION_SECONDS if call.new_token else 0,
                httponly=True,
                samesite="lax",
                secure=request.url.scheme == "https" or origin.startswith("https:"),
            )
        return response

    return Route(path, endpoint, methods=[method])


def _refusal(error: UserError) -> Response:
    body = {"error": for_visitors(error), "fields": getattr(error, "fields", {})}
    return JSONResponse(body, STATUS.get(type(error), 400))


async def _read_body(request: Request) -> dict[str, Any]:
    content = b""
    try:
        async for chunk in request.stream():
            content += chunk
            if len(content) > MAX_BODY:
                raise TooLarge(f"A request holds at most {MAX_BODY // 1024} KB.")
        body = json.loads(content or b"{}")
    except (ValueError, RecursionError, ClientDisconnect):
        body = None
    if not isinstance(body, dict):
        raise UserError("The body must be a JSON object.")
    return body
