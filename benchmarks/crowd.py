"""Players who speak to a server's JSON routes, with as little work of their own as can be."""

import json
import time
from http.client import HTTPConnection

from indexer.api import Database
from trainer.records import accounts
from trainer.records.club import Club


class Visitor:
    def __init__(self, port, token):
        self.connection = HTTPConnection("127.0.0.1", port, timeout=30)
        self.token = token
        self.headers = {"Cookie": f"primerack={token}"}
        self.times, self.errors, self.last_used = [], [], 0.0

    def call(self, path, body=None):
        if time.monotonic() - self.last_used > 4:  # the server drops idle connections after 5 s
            self.connection.close()
        started = time.perf_counter()
        content = None if body is None else json.dumps(body).encode()
        self.connection.request(
            "GET" if body is None else "POST", f"/api/{path}", content, self.headers
        )
        response = self.connection.getresponse()
        answer = json.loads(response.read())
        self.times.append(time.perf_counter() - started)
        self.last_used = time.monotonic()
        if response.status != 200:
            self.errors.append(answer)
        return answer


def sign_up(server, count):
    with Database(server.db) as db:
        club = Club(db)
        return [Visitor(server.port, accounts.sign_up(club, f"p{n}", "2468")) for n in range(count)]


def letters(state):
    return "".join(tile["letter"] for tile in state["tiles"])


def sleep_until(moment):
    time.sleep(max(0, moment - time.monotonic()))
