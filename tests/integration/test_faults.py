import json
import os
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from data import bundled
from data.database import Database
from data.errors import StorageError
from tests.support.programs import IS_ROOT, Command, need, wait_until
from tests.support.scripted import play_best

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals and limits")


def kill(process):
    process.kill()
    process.communicate()


def test_eight_processes_that_start_together_on_a_new_database_all_succeed(empty):
    cli = Command(empty)
    started = [cli.start("play", "--player", f"p{n % 4}", "--json") for n in range(8)]
    ends = [process.communicate("at\n", 120) for process in started]
    assert [process.returncode for process in started] == [0] * 8, ends
    assert len(cli.json("export")) == 8
    with Database(empty) as db:
        assert db.fetch("SELECT count(*) FROM builds", ()) == [(1,)]


def test_a_killed_migration_leaves_a_database_that_opens(tmp_path):
    rng = Random(1)
    for attempt in range(8):
        path = tmp_path / f"{attempt}.db"
        process = Command(path).start("lexicons")
        wait_until(path.exists)
        time.sleep(rng.uniform(0, 0.02 * attempt))
        kill(process)
        with Database(path) as db:
            assert db.fetch("SELECT count(*) FROM cards", ()) == [(0,)]


def test_a_killed_build_leaves_the_old_lexicon_whole_and_play_goes_on(club, ann, lexicon, cli):
    def count(table):
        return club.db.fetch(f"SELECT count(*) FROM {table}", ())[0][0]

    before, groups = lexicon.words("RETAINS"), count("word_groups")
    for rows in (1, 60_000):
        newest = club.db.fetch("SELECT max(id) FROM builds", ())[0][0]
        written = f"word_groups WHERE build_id > {newest}"
        process = cli.start("index", "--replace")
        wait_until(lambda: play_best(club, ann, lexicon, 1) and count(written) >= rows)  # noqa: B023
        kill(process)
        assert lexicon.words("RETAINS") == before
    assert count("word_groups") > groups
    (report,) = cli.json("index", bundled.WORDS, "--name", "english", "--replace")
    assert (count("word_groups"), count("builds"), count("definitions")) == (report["groups"], 1, 0)


def test_a_killed_trainer_loses_no_acknowledged_entry(cli, db):
    words = ["CRANE", "MOIST", "BULKY", "FUDGE"]
    for told in range(1, 4):
        process = cli.start("guess", "--answer", "elder", "--json")
        print("\n".join(words), file=process.stdin, flush=True)
        acknowledged = [json.loads(process.stdout.readline())["guess"] for _ in range(told)]
        kill(process)
        ((stored,),) = db.fetch("SELECT found FROM games ORDER BY id DESC LIMIT 1", ())
        assert stored.split()[:told] == acknowledged


def test_a_locked_database_is_waited_for_and_then_named(full, monkeypatch):
    full.run("club")
    with closing(sqlite3.connect(full.db, isolation_level=None)) as holder:
        holder.execute("BEGIN IMMEDIATE")
        process = full.start("play", "--json")
        monkeypatch.setattr("data.database.LOCK_WAIT_SECONDS", 1.5)
        with Database(full.db) as db, pytest.raises(StorageError, match="locked"), db.write():
            pass
        assert process.poll() is None
    assert '"score"' in process.communicate("at\n", 60)[0]


def test_a_full_disk_is_named_and_no_result_is_shown(full):
    import resource

    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000))

    done = full.run(
        "play", "--json", stdin=("x" * 60 + "\n") * 20_000, ok=False, preexec_fn=little_room
    )
    assert "disk" in done.stderr
    assert '"score"' not in done.stdout
    assert full.json("words", "cat", "--exact")[0]["words"]


def test_a_read_only_file_is_named(full):
    # Root may write anywhere, unless it gives that power up.
    as_anyone = (
        [need("setpriv"), "--bounding-set=-dac_override", "--inh-caps=-dac_override"]
        if IS_ROOT
        else []
    )
    Path(full.db).chmod(0o400)
    assert "permissions" in full.refusal("play", wrapper=as_anyone)


def test_a_corrupt_file_is_named(full):
    path = Path(full.db)
    path.write_bytes(path.read_bytes()[:4096].ljust(path.stat().st_size, b"\xff"))
    assert "restore a backup" in full.refusal("words", "cat")
