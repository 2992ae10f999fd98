import csv
from concurrent.futures import ThreadPoolExecutor

import pytest

from data.errors import SlowDown, UserError
from tests.support.scripted import enter
from trainer.records import accounts, history, players, rounds, throttles
from trainer.records.club import SIGN_UP_CODE
from trainer.records.games import ORGANISER
from trainer.rules.dealing import Deal
from trainer.rules.forms import FieldErrors


def test_a_pin_is_stored_with_argon2_and_a_session_only_as_a_digest(club):
    token = accounts.sign_up(club, "Zoë", "8642")
    assert accounts.player_for(club, token).name == "Zoë"
    assert club.db.fetch("SELECT pin_hash FROM players", ())[0][0].startswith("$argon2id$")
    assert token not in str(club.db.fetch("SELECT * FROM sessions", ()))
    with pytest.raises(FieldErrors) as refusal:
        accounts.sign_up(club, "ZOE\u0308", "12")
    assert refusal.value.fields.keys() == {"name", "pin"}


def test_sessions_end_on_signing_out_on_a_new_pin_and_with_age(club, clock):
    first = accounts.sign_up(club, "ann", "8642")
    second = accounts.sign_in(club, "ANN", "8642")
    accounts.sign_out(club, first)
    assert accounts.player_for(club, first) is None
    accounts.set_pin(club, accounts.player_for(club, second), "1111")
    assert accounts.player_for(club, second) is None
    third = accounts.sign_in(club, "ann", "1111")
    clock.advance(days=91)
    assert accounts.player_for(club, third) is None


def test_wrong_tries_are_slowed_without_troubling_the_owner(club, clock):
    token = accounts.sign_up(club, "ann", "8642")

    def outcome(pin):
        try:
            return bool(accounts.sign_in(club, "ann", pin))
        except UserError as error:
            return type(error)

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(outcome, map(str, range(1000, 1012)))).count(FieldErrors) == 5
    assert outcome("8642") is SlowDown
    accounts.confirm(club, accounts.player_for(club, token), "8642")
    clock.advance(31)
    assert outcome("0000") is FieldErrors
    clock.advance(31)
    assert outcome("8642") is SlowDown
    clock.advance(30)
    assert outcome("8642") is True


def test_a_terminal_player_cannot_be_claimed_until_the_organiser_sets_a_pin(club, ann, cli):
    for attempt in (accounts.sign_up, accounts.sign_in):
        with pytest.raises(FieldErrors):
            attempt(club, "Ann", "8642")
    done = cli.run("player", "pin", "ann", stdin="8642\n")
    assert "8642" not in done.stdout + done.stderr
    assert accounts.identify(club, "Ann", "8642").id == ann.id


def test_the_organiser_can_require_a_club_code(club, cli):
    cli.run("club", "--code", "Tiles")
    with pytest.raises(FieldErrors, match="club code"):
        accounts.sign_up(club, "ann", "8642")
    accounts.sign_up(club, "ann", "8642", " tiles")
    assert cli.json("club", "--no-code")[0]["code"] is None
    assert "not a time zone" in cli.refusal("club", "--time-zone", "../x")


def test_the_organiser_renames_exports_and_removes(cli):
    game = cli.json("play", "--player", "ann")[-1]
    cli.run("play", "--player", "bob")
    assert "taken" in cli.refusal("player", "rename", "ann", "BOB")
    cli.run("player", "rename", "ann", "=1+1")
    rows = list(csv.DictReader(cli.run("export").stdout.splitlines()))
    assert [row["player"] for row in rows] == ["bob", "'=1+1"]
    assert [line["player"] for line in cli.json("export", "--player", "=1+1")] == ["=1+1"]
    assert cli.json("compare", "bob", "=1+1")[0]["duels"][0]["ties"] == 1
    assert "no such game" in cli.refusal("player", "remove-score", "bob", game["id"])
    cli.run("player", "remove-score", "=1+1", game["id"])
    cli.run("player", "remove", "bob", "--yes")
    assert cli.json("leaderboard") == []
    assert cli.json("player", "list") == [{"name": "=1+1", "has_pin": False}]


def test_an_allowance_runs_out_and_comes_back(club, clock):
    allowance = throttles.Allowance("things", 2, 60)
    for who in "aab":
        throttles.spend(club, allowance, who)
    with pytest.raises(SlowDown):
        throttles.spend(club, allowance, "a")
    clock.advance(61)
    throttles.spend(club, allowance, "a")


def test_old_guests_are_cleared_away_with_their_games(club, clock, lexicon):
    rounds.start(club, accounts.admit_guest(club)[0], lexicon, Deal())
    clock.advance(days=8)
    accounts.admit_guest(club)
    counts = [
        club.db.fetch(f"SELECT count(*) FROM {t}", ())[0][0] for t in ("players", "games", "racks")
    ]
    assert counts == [1, 0, 0]


def test_a_missing_accent_does_not_make_a_second_player(club):
    club.set(SIGN_UP_CODE, "Été")
    for name in ("Zoé", "Élodie", "किरण", "करण"):
        accounts.sign_up(club, name, "8642", "ete")
    assert [name for name, _ in players.everyone(club)][:2] == ["Élodie", "Zoé"]
    for attempt in (accounts.sign_in, accounts.sign_up):
        with pytest.raises(FieldErrors) as refusal:
            attempt(club, "elodie", "8642")
        assert "Élodie" in refusal.value.fields["name"]


def test_a_guest_who_signs_up_keeps_their_games_and_a_member_keeps_their_name(club, lexicon, clock):
    guest, old_token = accounts.admit_guest(club)
    game = enter(club, rounds.start(club, guest, lexicon, Deal()), [])
    ann = accounts.player_for(club, accounts.sign_up(club, "ann", "8642", guest=guest))
    assert accounts.player_for(club, old_token) is None
    accounts.sign_up(club, "bob", "8642", guest=ann)
    clock.advance(days=30)
    accounts.admit_guest(club)  # clears the old guests
    (kept,) = history.list_games(club, ann.id, ORGANISER)
    assert (kept.id, kept.player, kept.ranked) == (game.id, "ann", False)
