import json
import threading
from collections import Counter
from random import Random

import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from dashboard.routes import ROUTES
from indexer.api import Database
from tests.support.programs import Command, Postgres, Server, wait_until

FIELDS = """name pin code new_pin score grid kind day seconds lexicon tiles blanks bingo common rack
    entries hard length daily text number rounds host_plays typed milliseconds give_up grade"""
JUNK = [
    [],
    {},
    [[]],
    [{"number": "1"}],
    -1,
    2**70,
    1.5,
    True,
    "",
    "\ud800\0",
    "x" * 2000,
    "9" * 900,
]


def post(client, path, **body):
    response = client.post(path, json=body)
    assert response.is_success, response.text
    return response.json()


def letters(state):
    return "".join(tile["letter"] for tile in state["tiles"])


def test_no_answer_reaches_the_browser_before_the_end(server, solve):
    client = server.client("careful")
    dealt = post(client, "rounds")
    seen = json.dumps(
        [dealt, client.get("rounds/current").json(), client.get(f"rounds/{dealt['id']}").json()]
    )
    assert not [word for word in solve(letters(dealt)) if f'"{word}"' in seen]
    assert post(client, "rounds", rack=letters(dealt))["id"] == dealt["id"]
    assert len(post(client, f"rounds/{dealt['id']}/finish")["result"]["words"]) == len(
        solve(letters(dealt))
    )

    game = post(client, "guesses")
    seen = json.dumps([game, post(client, f"guesses/{game['id']}/tries", text="xylyl")])
    assert client.get(f"guesses/{game['id']}/review").status_code == 400
    assert post(client, f"guesses/{game['id']}/finish")["result"]["answer"] not in seen


def test_the_cookie_is_http_only_and_dies_on_the_server(server):
    client = server.client()
    cookie = client.post("account/sign-up", json={"name": "cookie", "pin": "2468"}).headers[
        "set-cookie"
    ]
    assert ("HttpOnly" in cookie, "SameSite=lax" in cookie, "Secure" in cookie) == (
        True,
        True,
        False,
    )
    stolen = {"cookie": cookie.partition(";")[0]}
    post(client, "account/pin", pin="2468", new_pin="13579")
    assert server.client().post("cards/next", headers=stolen).status_code == 401
    assert client.post("cards/next").is_success
    assert "13579" not in server.log


def test_other_origins_are_refused(server):
    client = server.client("homely")
    for origin in ("http://127.0.0.1:1", "null", "http://["):
        assert client.post("account/sign-out", headers={"origin": origin}).status_code == 403
    with pytest.raises(InvalidStatus, match="403"):
        connect(
            f"ws://127.0.0.1:{server.port}/_stcore/stream", origin="http://127.0.0.1:1", proxy=None
        )
    assert client.post("account/sign-out", headers={"origin": server.url}).is_success


def test_every_route_answers_junk_and_others_ids_with_a_clean_4xx(where):
    rng = Random(1)
    with Server(where) as server:
        owner, stranger = server.client("owner"), server.client("stranger")
        ids = {
            "rounds": post(owner, "rounds", seconds=600)["id"],
            "guesses": post(owner, "guesses")["id"],
        }
        code = post(owner, "rooms")["code"]
        for route in ROUTES:
            method, kind = min(route.methods), route.path.split("/")[1]
            if "sign-out" in route.path:
                continue
            mine = route.path.format(id=ids.get(kind, ids["rounds"]), code=code)[1:]
            if "{id}" in route.path:
                for bad in (ids.get(kind, 1), 10**30, "x", "²", 0):
                    path = route.path.format(id=bad)[1:]
                    response = stranger.request(method, path, json={"pin": "2468", "grade": 1})
                    assert response.status_code == 404, (path, response.text)
            if method == "GET":
                continue
            for body, status in (
                ("x" * 50_000, 413),
                ("[]", 400),
                ("{", 400),
                ("[" * 20_000, 400),
                (b"\xff", 400),
            ):
                assert owner.post(mine, content=body).status_code == status, mine
            for field in FIELDS.split():
                for junk in rng.sample(JUNK, 2):
                    response = owner.post(mine, content=json.dumps({field: junk}))
                    assert response.status_code < 500, (mine, field, junk)
                    assert response.is_success or response.json()["error"]
        assert owner.post("rounds", json={"tiles": "7"}).status_code == 400
        assert "Traceback" not in server.log


def test_a_report_from_elsewhere_gets_a_message_for_each_wrong_field(server):
    client = server.client("reporter")

    def wrong(**body):
        return set(client.post("self-reported", json=body).json()["fields"])

    assert wrong() == {"name", "pin", "score"}
    assert wrong(name="reporter", pin="0000", score="7", grid="hello") == {"pin", "score", "grid"}
    assert wrong(name="reporter", pin="2468", score="2", grid="🟩🟩🟩🟩🟩") == {"score"}
    assert "3/6" in post(client, "self-reported", name="Reporter", pin="2468", score="3")["message"]


def test_rooms_are_limited(server):
    client = server.client("busy host")
    assert Counter(client.post("rooms").status_code for _ in range(32)) == {200: 30, 429: 2}


def test_a_killed_server_loses_no_acknowledged_word(where):
    rng, acknowledged = Random(1), []
    with Server(where) as server:
        client = server.client("typist")
        game = post(client, "rounds", seconds=600, rack="retains")["id"]
        for _ in range(2):
            threading.Timer(rng.uniform(0.05, 0.3), server.process.kill).start()
            with pytest.raises(httpx.TransportError):
                while True:
                    entry = {"number": len(acknowledged), "text": "rain"}
                    acknowledged += post(client, f"rounds/{game}/entries", entries=[entry])[
                        "verdicts"
                    ]
            server.kill()
            server.start()
        assert client.get("rounds/current").json()["round"]["score"] == 4
    with Database(where) as db:
        stored = [
            number for (number,) in db.fetch("SELECT number FROM entries ORDER BY number", ())
        ]
    assert stored[: len(acknowledged)] == list(range(len(acknowledged))) != []


def test_two_servers_share_one_room_through_a_restart(where):
    with Server(where) as one, Server(where) as two:
        host, guest = one.client("host"), two.client("guest")
        room = f"rooms/{post(host, 'rooms', seconds=8, rounds=1)['code']}"
        post(guest, f"{room}/join")
        assert "tiles" not in post(host, f"{room}/start", number=1)
        two.kill()
        two.start()
        wait_until(lambda: guest.get(room).json()["phase"] == "playing")
        mine, theirs = post(host, f"{room}/rack"), post(guest, f"{room}/rack")
        assert mine["tiles"] == theirs["tiles"]
        with Database(where) as db:
            word = db.fetch("SELECT CAST(answers AS TEXT) FROM racks", ())[0][0].split('"')[1]
        score = post(
            guest, f"rounds/{theirs['id']}/entries", entries=[{"number": 1, "text": word}]
        )["score"]
        wait_until(lambda: host.get(room).json()["standings"][0]["total"] == score)
        assert "review" not in host.get(room).json()
        ends = [wait_until(lambda c=c: c.get(room).json().get("review")) for c in (host, guest)]
        assert ends[0] == ends[1]
        assert ends[0]["unique"] == [{"name": "guest", "words": [word]}]


def test_the_server_says_when_postgresql_is_away_and_recovers(sqlite_template):
    with Postgres() as postgres:
        url = postgres.new_database()
        Command(sqlite_template).run("copy", url)
        with Server(url) as server:
            client = server.client("patient")
            path = f"rounds/{post(client, 'rounds', seconds=600, rack='retains')['id']}/entries"
            entries = [{"number": 1, "text": "rain"}]
            postgres.stop()
            away = client.post(path, json={"entries": entries})
            assert (away.status_code, "nothing was saved" in away.text) == (503, True)
            assert "Can't use the database" in Command(url).refusal("play")
            postgres.start()
            assert post(client, path, entries=entries)["score"] == 4
            assert postgres.PASSWORD not in server.log + away.text
