import gzip
import os
import shutil
import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import func, select

from data import schema, upgrade
from data.copying import back_up, copy_club
from data.database import Database
from data.errors import UserError
from indexer.api import open_lexicon
from tests.support.programs import Command
from tests.support.scripted import play_best
from trainer.records import accounts, draws, players, rooms
from trainer.records.club import Club

FIXTURES = sorted((Path(__file__).parents[1] / "fixtures").glob("club-*.db.gz"))


def everything(db):
    with db.read() as connection:
        return {
            table.name: connection.execute(select(table)).all()
            for table in schema.metadata.sorted_tables
        }


def same_rows(one, other):
    return all(sorted(map(repr, one[name])) == sorted(map(repr, other[name])) for name in one)


def unpacked(fixture, folder):
    (folder / "old.db").write_bytes(gzip.decompress(fixture.read_bytes()))
    return folder / "old.db"


def test_the_migrations_and_the_declared_schema_agree(empty):
    with Database(empty) as db, db.read() as connection:
        context = MigrationContext.configure(connection, opts={"compare_type": True})
        assert compare_metadata(context, schema.metadata) == []


def test_a_database_from_a_newer_version_is_refused_untouched(where, backend):
    with Database(where) as db, db.write() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    before = backend == "sqlite" and Path(where).read_bytes()
    assert "newer Primerack" in Command(where).refusal("play")
    assert before == (backend == "sqlite" and Path(where).read_bytes())


def test_a_file_that_is_not_ours_stays_untouched(tmp_path):
    with closing(sqlite3.connect(tmp_path / "live.db")) as other:
        other.executescript("PRAGMA journal_mode = WAL; CREATE TABLE alembic_version (version_num)")
        for suffix in ("", "-wal"):  # as a crash leaves it, with changes still in the log
            shutil.copy(tmp_path / f"live.db{suffix}", tmp_path / f"crashed.db{suffix}")
    (tmp_path / "letter.txt").write_text("Dear club,\n" * 100)
    for name in ("live.db", "crashed.db", "letter.txt"):
        before = (tmp_path / name).read_bytes()
        assert "--db" in Command(tmp_path / name).refusal("words", "cat")
        assert (tmp_path / name).read_bytes() == before


@pytest.mark.skipif(os.name == "nt", reason="file modes are POSIX")
def test_the_database_and_its_copies_are_for_their_owner_only(tmp_path):
    with Database(tmp_path / "new" / "club.db") as db:
        Club(db)
        back_up(db, tmp_path / "new" / "copy.db")
        modes = {stat.S_IMODE(path.stat().st_mode) for path in (tmp_path / "new").iterdir()}
    assert modes == {0o600}


def test_a_password_never_shows(postgres):
    good = postgres.new_database()
    wrong = good.replace(postgres.PASSWORD, "wrong-secret")
    urls = [wrong, wrong.replace("wrong-", "wrong@"), wrong.replace("://", "ish://"), f"{good}x"]
    urls += [f"postgresql://club@127.0.0.1:{postgres.port}/x?password=wrong-secret"]
    shown = [Command(url).refusal("lexicons") for url in urls]
    shown.append(Command(good).run("club").stdout)
    assert not [text for text in shown if "secret" in text]


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.name)
def test_every_earlier_database_opens_whole(fixture, tmp_path):
    path = unpacked(fixture, tmp_path)
    with closing(sqlite3.connect(path)) as file:
        tables = [
            name for (name,) in file.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        ]
        counts = {
            name: file.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for name in tables
        }
    assert all(counts.values())
    with Database(path) as db, db.read() as connection:
        for name in counts.keys() & schema.metadata.tables.keys():
            assert (
                connection.scalar(select(func.count()).select_from(schema.metadata.tables[name]))
                == counts[name]
            )
        club = Club(db)
        assert accounts.identify(club, "Zoë", "2468") == players.named(club, "zoë")
        assert open_lexicon(db, "es").words("CH,O,O") == [("OCHO", 7)]
        assert draws.resume(club).table.phase == "play"
        assert rooms.look(club, rooms.recent_codes(club, 1)[0]).phase() == "over"
    cli = Command(path)
    assert {game["mode"] for game in cli.json("export")} == {"rack", "guess", "self-reported"}
    assert [line["player"] for line in cli.json("leaderboard", "--board", "rating")] == [
        "Zoë",
        "bob",
    ]
    assert cli.json("study", "--player", "Zoë", "due")[0]["total"] >= 10


def test_there_is_a_fixture_for_the_present_schema():
    assert FIXTURES[-1].name == f"club-{upgrade.revisions()[-1]}.db.gz"


def test_an_upgrade_takes_a_backup_first_and_a_failed_one_changes_nothing(tmp_path, monkeypatch):
    path, head = unpacked(FIXTURES[-1], tmp_path), upgrade.revisions()[-1]
    monkeypatch.setattr(upgrade, "MIGRATIONS", shutil.copytree(upgrade.MIGRATIONS, tmp_path / "m"))
    script = (
        f"from alembic import op\nrevision, down_revision = '9000', '{head}'\n"
        "def upgrade():\n    op.execute('ALTER TABLE games ADD extra INTEGER')\n"
    )
    (tmp_path / "m/versions/9000_next.py").write_text(script + "    op.execute('nonsense')\n")
    with pytest.raises(UserError):
        Database(path)
    (tmp_path / "m/versions/9000_next.py").write_text(script)
    with Database(path) as db:
        assert db.fetch("SELECT extra FROM games LIMIT 1", ()) == [(None,)]
        upgraded = everything(db)
    monkeypatch.undo()
    with Database(tmp_path / f"old.db.{head}.backup") as backup:
        assert everything(backup) == upgraded


def test_a_club_moves_to_postgresql_and_back_with_nothing_lost(tmp_path, postgres):
    path, url = unpacked(FIXTURES[-1], tmp_path), postgres.new_database()
    Command(path).run("copy", url)
    assert "already holds a club" in Command(path).refusal("copy", url)
    Command(url).run("backup", tmp_path / "back.db")
    with Database(path) as old, Database(url) as new, Database(tmp_path / "back.db") as back:
        assert same_rows(everything(old), everything(new))
        assert same_rows(everything(old), everything(back))
        newcomer = players.named_or_new(Club(new), "newcomer")
        assert play_best(Club(new), newcomer, open_lexicon(new), 1).ranked


def test_a_backup_made_during_play_is_consistent_and_restores(club, ann, lexicon, cli, tmp_path):
    with cli.start("backup", tmp_path / "copy.db") as backup:
        while backup.poll() is None:
            play_best(club, ann, lexicon, 2)
    assert backup.returncode == 0
    assert "already exists" in cli.refusal("backup", tmp_path / "copy.db")
    with Database(tmp_path / "copy.db") as copy, Database(tmp_path / "restored.db") as restored:
        copy_club(copy, restored)
        ((scores, points, total),) = restored.fetch(
            "SELECT (SELECT sum(score) FROM games WHERE settle_at IS NULL),"
            " (SELECT sum(points) FROM entries JOIN games ON id = game_id WHERE settle_at IS NULL),"
            " (SELECT score FROM standings WHERE board = 'total' AND period = 'all')",
            (),
        )
    assert 0 < scores == points == total
