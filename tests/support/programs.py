"""Real programs for tests and benchmarks: the command, the server, PostgreSQL and Chromium."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest

ROOT = Path(__file__).parents[2]
PRIMERACK = str(Path(sys.executable).with_name("primerack"))
IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0


def need(*names, also_in=()):
    """A program's path. Without it a test is skipped, except in CI, where it fails."""
    path = os.pathsep.join([*map(str, also_in), os.environ["PATH"], "/usr/sbin"])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not installed")
    return None


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited too long"
        time.sleep(0.03)
    return result


class Command:
    """`primerack` on one database, as its own process."""

    def __init__(self, db):
        self.db = str(db)
        self.env = os.environ | {"PRIMERACK_DB": self.db}

    def run(self, *args, stdin="", ok=True, wrapper=(), **options):
        done = subprocess.run(
            [*wrapper, PRIMERACK, *map(str, args)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            env=self.env,
            timeout=120,
            **options,
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert (done.returncode == 0) == ok, done.stderr
        return done

    def json(self, *args, **options):
        return list(map(json.loads, self.run(*args, "--json", **options).stdout.splitlines()))

    def refusal(self, *args, **options):
        """The one line that a mistake gets."""
        lines = self.run(*args, ok=False, **options).stderr.strip().splitlines()
        assert [line for line in lines if not line.startswith("Indexing")] == lines[-1:]
        return lines[-1]

    def start(self, *args):
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        return subprocess.Popen(
            [PRIMERACK, *map(str, args)], env=self.env, encoding="utf-8", **pipes
        )


class Server:
    def __init__(self, db, command=(PRIMERACK, "serve", "--port"), cwd=None):
        self.db, self.command, self.cwd = str(db), command, cwd
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._log = tempfile.TemporaryFile("a+")  # noqa: SIM115

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()
        self._log.close()

    def start(self):
        self.process = subprocess.Popen(
            [*self.command, str(self.port)],
            env=os.environ | {"PRIMERACK_DB": self.db},
            cwd=self.cwd,
            stdout=self._log,
            stderr=self._log,
        )
        wait_until(self._answers, 90)

    def kill(self):
        self.process.kill()
        self.process.wait()

    @property
    def log(self):
        self._log.seek(0)
        return self._log.read()

    def _answers(self):
        assert self.process.poll() is None, self.log
        try:
            return httpx.get(f"{self.url}/_stcore/health", trust_env=False).is_success
        except httpx.TransportError:
            return False

    def client(self, name=None):
        """An HTTP client for the JSON routes, signed up under `name` if one is given."""
        client = httpx.Client(base_url=f"{self.url}/api/", timeout=60, trust_env=False)
        if name:
            client.post("account/sign-up", json={"name": name, "pin": "2468"}).raise_for_status()
        return client


class Postgres:
    """A throwaway server on loopback."""

    PASSWORD = "throwaway-secret"

    def __init__(self):
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        self.bin = Path(need("initdb", also_in=debian)).parent
        self.port = free_port()
        self.databases = 0

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp())
        (self.folder / "password").write_text(self.PASSWORD)
        if IS_ROOT:
            shutil.chown(self.folder, "nobody")
        self._run("initdb", "-U", "club", "--pwfile=password", "-A", "password", "-E", "UTF8", "-N")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k '' -c fsync=off"
        self._run("pg_ctl", "start", "-w", "-l", "log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "-m", "immediate")

    def _run(self, program, *args):
        command = [self.bin / program, *args, "-D", "cluster"]
        user = "nobody" if IS_ROOT else None
        subprocess.run(command, cwd=self.folder, user=user, check=True, capture_output=True)

    def url(self, name):
        return f"postgresql://club:{self.PASSWORD}@127.0.0.1:{self.port}/{name}"

    def new_database(self, like="template1"):
        import psycopg

        self.databases += 1
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            template = like.rpartition("/")[2]
            connection.execute(f"CREATE DATABASE db{self.databases} TEMPLATE {template}")
        return self.url(f"db{self.databases}")


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    path = need("chromium", "chromium-browser", "google-chrome")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=quiet)
        yield browser
        browser.close()
