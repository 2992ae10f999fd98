"""PINs and browser sessions."""

import hashlib
import hmac
import secrets

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError
from sqlalchemy import Connection, bindparam, delete, insert, select, update

from data.errors import UserError
from data.schema import players, sessions
from trainer.records import removal, throttles
from trainer.records.club import SIGN_UP_CODE, Club
from trainer.records.players import TAKEN, Player, create, maybe_named, namesake, suggestion
from trainer.rules.forms import FieldErrors, Form
from trainer.rules.names import MAX_PIN, check_new_pin, clean_name, clean_pin, without_accents

SESSION_SECONDS = 90 * 86_400
GUEST_SECONDS = 7 * 86_400

# One lane, so that a sign-in leaves the other cores to the rounds.
_hasher = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
_BY_TOKEN = (
    select(players)
    .join(sessions)
    .where(sessions.c.token_hash == bindparam("digest"), sessions.c.expires_at > bindparam("now"))
)


def sign_up(club: Club, name: str, pin: str, code: str = "", guest: Player | None = None) -> str:
    """Make a player and return a session token."""
    wanted = club.setting(SIGN_UP_CODE)
    with Form() as form:
        with form.field("name"):
            if maybe_named(club, clean_name(name)):
                raise UserError(TAKEN)
            if other := namesake(club, name):
                raise UserError(
                    f"{other} plays here already. Sign in as {other}, or add to the name."
                )
        with form.field("pin"):
            check_new_pin(pin)
        with form.field("code"):
            if wanted and not hmac.compare_digest(
                without_accents(code).encode(), without_accents(wanted).encode()
            ):
                raise UserError("That is not the club code; ask the organiser for it.")
    pin_hash = _hasher.hash(clean_pin(pin))
    with club.db.write() as connection:
        player = create(connection, name, pin_hash, guest)
        connection.execute(delete(sessions).where(sessions.c.player_id == player.id))
        return _open_session(connection, player.id, club.now() + SESSION_SECONDS)


def identify(club: Club, name: str, pin: str) -> Player:
    """The player, if this is their PIN."""
    player = maybe_named(club, name)
    if player is None:
        no_pin = {} if pin else {"pin": "Give your PIN."}
        unknown = f"No player has that name.{suggestion(club, name)}"
        raise FieldErrors(name=unknown if name else "Give a name.", **no_pin)
    _check_pin(club, player, pin, _try_keys(player)[0])
    return player


def sign_in(club: Club, name: str, pin: str) -> str:
    player = identify(club, name, pin)
    with club.db.write() as connection:
        return _open_session(connection, player.id, club.now() + SESSION_SECONDS)


def confirm(club: Club, player: Player, pin: str) -> None:
    """Check a signed-in player's PIN. Strangers' tries at signing in are counted apart."""
    _check_pin(club, player, pin, _try_keys(player)[1])


def set_pin(club: Club, player: Player, pin: str) -> None:
    """Ends all the player's sessions, and forgives their wrong tries."""
    pin_hash = _hasher.hash(check_new_pin(pin))
    with club.db.write() as connection:
        named_player = (players.c.id == player.id) & players.c.name.is_not(None)
        connection.execute(update(players).values(pin_hash=pin_hash).where(named_player))
        connection.execute(delete(sessions).where(sessions.c.player_id == player.id))
        throttles.forget(connection, *_try_keys(player))


def admit_guest(club: Club) -> tuple[Player, str]:
    """A nameless player and their session token. Both go after a week."""
    now = club.now()
    with club.db.write() as connection:
        removal.clear_old_guests(connection, now)
        guest = insert(players).values(preferences={}, guest_until=now + GUEST_SECONDS)
        player = Player.from_row(connection.execute(guest.returning(players)).one())
        return player, _open_session(connection, player.id, now + GUEST_SECONDS)


def player_for(club: Club, token: str | None) -> Player | None:
    if not token:
        return None
    with club.db.read() as connection:
        row = connection.execute(_BY_TOKEN, {"digest": _digest(token), "now": club.now()}).first()
    return Player.from_row(row) if row else None


def sign_out(club: Club, token: str) -> None:
    with club.db.write() as connection:
        connection.execute(delete(sessions).where(sessions.c.token_hash == _digest(token)))


def _try_keys(player: Player) -> tuple[str, str]:
    return f"pin:{player.id}", f"confirm:{player.id}"


def _check_pin(club: Club, player: Player, pin: str, key: str) -> None:
    with club.db.read() as connection:
        pin_hash = connection.scalar(select(players.c.pin_hash).where(players.c.id == player.id))
    if pin_hash is None:
        raise FieldErrors(
            name="That player has no PIN yet; the organiser sets one with `primerack player pin`."
        )
    if not pin:
        raise FieldErrors(pin="Give your PIN.")
    throttles.count_pin_try(club, key)
    try:
        _hasher.verify(pin_hash, clean_pin(pin[: 2 * MAX_PIN]))
    except VerificationError:
        raise FieldErrors(pin="Wrong PIN.") from None
    with club.db.write() as connection:
        throttles.forget(connection, key)


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _open_session(connection: Connection, player_id: int, expires_at: float) -> str:
    token = secrets.token_urlsafe(32)
    session = {"token_hash": _digest(token), "player_id": player_id, "expires_at": expires_at}
    connection.execute(insert(sessions), session)
    return token
