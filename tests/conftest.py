import shutil
from random import Random

import pytest
from hypothesis import settings

from data import bundled
from indexer.api import Database, index_file, open_lexicon
from tests.support.programs import Command, Postgres
from tests.support.scripted import Clock
from trainer.records import players
from trainer.records.club import Club

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _no_settings_from_the_shell(monkeypatch, tmp_path):
    monkeypatch.setenv("PRIMERACK_DB", str(tmp_path / "default.db"))
    for name in ("PRIMERACK_PLAYER", "PRIMERACK_LEXICON"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def backend(request):
    return request.param


@pytest.fixture
def empty(backend, request, tmp_path):
    """Where a database could be made."""
    if backend == "sqlite":
        return str(tmp_path / "club.db")
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture(scope="session")
def common_list(tmp_path_factory):
    """The common words alone make a lexicon that is quick to copy."""
    path = tmp_path_factory.mktemp("words") / "common.txt"
    path.write_text("\n".join(sorted(bundled.common_words())))
    return path


def _indexed(where, word_list):
    with Database(where) as db:
        index_file(db, word_list, "english")
        Club(db).set_time_zone("UTC")
    return where


@pytest.fixture(scope="session")
def sqlite_template(common_list):
    return _indexed(common_list.with_name("template.db"), common_list)


@pytest.fixture(scope="session")
def postgres_template(postgres, common_list):
    return _indexed(postgres.new_database(), common_list)


@pytest.fixture
def where(backend, request, tmp_path):
    """A database of the test's own, in which `english` is the common words."""
    if backend == "sqlite":
        return str(shutil.copy(request.getfixturevalue("sqlite_template"), tmp_path / "club.db"))
    template = request.getfixturevalue("postgres_template")
    return request.getfixturevalue("postgres").new_database(template)


@pytest.fixture(scope="session")
def bundled_template(tmp_path_factory):
    path = tmp_path_factory.mktemp("bundled") / "template.db"
    with Database(path) as db:
        open_lexicon(db)
    return path


@pytest.fixture
def full(bundled_template, tmp_path):
    """The command, on a SQLite database with the whole bundled lexicon."""
    return Command(shutil.copy(bundled_template, tmp_path / "full.db"))


@pytest.fixture
def cli(where):
    return Command(where)


@pytest.fixture
def db(where):
    with Database(where) as db:
        yield db


@pytest.fixture
def lexicon(db):
    return open_lexicon(db)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def club(db, clock):
    return Club(db, clock, Random(7))


@pytest.fixture
def ann(club):
    return players.named_or_new(club, "ann")


@pytest.fixture
def bob(club):
    return players.named_or_new(club, "bob")


@pytest.fixture
def cat(club):
    return players.named_or_new(club, "cat")


@pytest.fixture
def word_file(tmp_path):
    def write(content, name="words.txt"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write
