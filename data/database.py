"""Opening the database, and the transactions that everything else runs in."""

import os
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self
from zlib import crc32

from sqlalchemy import URL, Connection, Engine, create_engine, event, exc, make_url

from data import upgrade
from data.errors import StorageError, UserError

LOCK_WAIT_SECONDS = 30
WRITE_LOCK = crc32(b"primerack write")
ADVICE = {
    "locked": f"another program has held it for {LOCK_WAIT_SECONDS} seconds; close that program",
    "full": "free some disk space",
    "I/O": "check that the disk is not full",
    "readonly": "check the permissions of the file and its folder",
    "unable to open": "check the path and its permissions",
    "not a database": "choose another file with --db",
    "malformed": "restore a backup",
}


def locate(where: str | Path | None) -> URL:
    """A path or URL; without one, PRIMERACK_DB or else the user's data folder."""
    where = str(where or os.environ.get("PRIMERACK_DB") or "")
    if not where:
        from platformdirs import user_data_path

        where = str(user_data_path("primerack", appauthor=False) / "primerack.db")
    if "://" in where or "password=" in where:
        try:
            url = make_url(where)
        except (exc.ArgumentError, ValueError):
            raise UserError("The database URL is not like postgresql://user@host/name.") from None
        if url.get_backend_name() in ("postgres", "postgresql"):
            if "@" in f"{url.host}{url.database}":
                raise UserError("Write an @ in the database password as %40.")
            return url.set(drivername="postgresql+psycopg")
        if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
            raise UserError("The database must be a SQLite file or a PostgreSQL URL.")
        where = str(url.database)
    return URL.create("sqlite", database=str(Path(where).expanduser().resolve()))


class Database:
    """A club's database, created or upgraded as it is opened.

    Writers take turns on PostgreSQL as they do on SQLite, so code that reads and then writes
    inside `write()` is free of races on both.
    """

    def __init__(self, where: str | Path | None = None) -> None:
        self.url = locate(where)
        self.path = Path(str(self.url.database)) if self.url.drivername == "sqlite" else None
        self.engine = self._sqlite_engine() if self.path else self._postgres_engine()
        self.placeholder = "?" if self.path else "%s"
        self.cache: dict[Any, Any] = {}  # only for what can be read again from the database
        self._driver_error = self.engine.dialect.loaded_dbapi.Error
        # Threads queue here, since SQLite's own wait is a sleep-and-retry that starves some.
        self._writer = threading.Lock()
        try:
            with self._clear_errors():
                upgrade.bring_up_to_date(self)
        except UserError:
            self.close()
            raise

    def __str__(self) -> str:
        shown = self.url.set(drivername="postgresql", query={})
        return str(self.path or shown.render_as_string(hide_password=True))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.engine.dispose()

    def _sqlite_engine(self) -> Engine:
        options = {"timeout": LOCK_WAIT_SECONDS, "isolation_level": None}
        engine = create_engine(
            self.url, connect_args=options, pool_size=16, max_overflow=-1, hide_parameters=True
        )

        @event.listens_for(engine, "connect")
        def configure(connection: Any, _: object) -> None:
            connection.executescript(
                "PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA secure_delete = FAST;"
                "PRAGMA mmap_size = 268435456; PRAGMA journal_size_limit = 8388608"
            )

        return engine

    def _postgres_engine(self) -> Engine:
        options = {"connect_timeout": 5, "client_encoding": "utf8"}
        try:
            return create_engine(
                self.url,
                connect_args=options,
                pool_size=10,
                max_overflow=20,
                pool_pre_ping=True,
                hide_parameters=True,
            )
        except ImportError:
            raise UserError("PostgreSQL needs its driver: pip install 'psycopg[binary]'") from None

    def _explain(self, error: BaseException) -> StorageError:
        cause = (str(getattr(error, "orig", error)).strip() or "unknown error").splitlines()[0]
        advice = "".join(f"; {text}" for hint, text in ADVICE.items() if hint in cause)
        return StorageError(f"Can't use the database {self}: {cause}{advice if self.path else ''}.")

    @contextmanager
    def _clear_errors(self) -> Iterator[None]:
        try:
            yield
        except exc.IntegrityError:
            raise  # a fault of ours, not of the storage
        except (exc.DBAPIError, exc.TimeoutError, self._driver_error, OSError) as error:
            raise self._explain(error) from None

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """A connection on which each statement sees what is committed at that moment."""
        with self._clear_errors(), self.engine.connect() as connection:
            yield connection

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """A connection that sees one moment of the database throughout."""
        with self.read() as connection:
            begin = "BEGIN" if self.path else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
            connection.exec_driver_sql(begin)
            yield connection

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """One transaction, on disk when the block ends. Not re-entrant."""
        begin = "BEGIN IMMEDIATE" if self.path else f"SELECT pg_advisory_xact_lock({WRITE_LOCK})"
        with self._clear_errors(), self._writer, self.engine.begin() as connection:
            connection.exec_driver_sql(begin)
            yield connection

    @contextmanager
    def exclusive(self, job: str) -> Iterator[None]:
        """Wait until no other process is doing this long job. A killed holder lets go."""
        if self.path:
            from filelock import FileLock

            with self._clear_errors():
                lock = FileLock(f"{self.path}-{job}.lock", mode=0o600).acquire()
            with lock:
                yield
        else:
            with self.read() as connection:
                connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({crc32(job.encode())})")
                yield

    def fetch(self, sql: str, parameters: Sequence[Any]) -> list[Any]:
        """Rows straight from the driver, for lookups where SQLAlchemy's own work would dominate."""
        try:
            connection = self.engine.raw_connection()
            try:
                cursor = connection.cursor()
                cursor.execute(sql, parameters)
                return cursor.fetchall()  # type: ignore[return-value]
            finally:
                connection.close()
        except (exc.SQLAlchemyError, self._driver_error) as error:
            raise self._explain(error) from None
