"""Opening the store: its format version, its migrations, and who may write."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from seenit_ingest.errors import SeenitError

FILE_NAME = "store.sqlite"
APPLICATION_ID = 0x5345454E  # "SEEN"
BUSY_SECONDS = 30
WRITER_WAIT_SECONDS = 10

Store = sqlite3.Connection

# Rows of a kilobyte or two leave much of a smaller page empty.
_FOR_WRITING = """
    PRAGMA page_size = 16384;
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    PRAGMA cache_size = -131072;
"""


def _create(store: Store) -> None:
    store.executescript(f"BEGIN; {Path(__file__).with_name('schema.sql').read_text(encoding='utf-8')}")
    store.execute(f"PRAGMA application_id = {APPLICATION_ID}")


# The step at position N takes format N to N + 1, inside one transaction.
MIGRATIONS: list[Callable[[Store], None]] = [_create]


class BusyError(SeenitError):
    """Another process is writing to the knowledge base."""


def version_of(store: Store, folder: Path) -> int:
    version: int = store.execute("PRAGMA user_version").fetchone()[0]
    is_ours = store.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
    if not is_ours and store.execute("SELECT 1 FROM sqlite_schema").fetchone():
        raise SeenitError(f"{folder / FILE_NAME} is not a seenit store.")
    if version > len(MIGRATIONS):
        raise SeenitError(
            f"{folder} was written by a newer seenit (store format {version}; this one reads up to "
            f"{len(MIGRATIONS)}). Upgrade seenit to open it."
        )
    return version


def is_current(store: Store, folder: Path) -> bool:
    return version_of(store, folder) == len(MIGRATIONS)


@contextmanager
def reading(folder: Path) -> Iterator[Store]:
    """One consistent view of the store. A store that was never written reads as an empty one."""
    path = folder / FILE_NAME
    with _explained(folder):
        if path.exists():
            with closing(_connect(f"{path.absolute().as_uri()}?mode=rw")) as store:
                store.execute("BEGIN")
                if version_of(store, folder):
                    yield store
                    _leave_wal(store, attempts=1)  # In case a writer was killed, or this reader kept it from doing so.
                    return
        with closing(_connect(":memory:")) as store:
            _migrate(store, folder)
            yield store


@contextmanager
def writing(folder: Path, waits: bool) -> Iterator[Store]:
    """The store, for this writer alone. What is not committed when the block ends is dropped."""
    from filelock import FileLock, Timeout

    with _explained(folder):
        folder.mkdir(parents=True, exist_ok=True)
        try:
            lock = FileLock(folder / "write.lock").acquire(timeout=WRITER_WAIT_SECONDS if waits else 0)
        except Timeout:
            raise BusyError(f"Another seenit is writing to {folder}. Try again when it has finished.") from None
        with lock, closing(_connect((folder / FILE_NAME).absolute().as_uri())) as store:
            version_of(store, folder)
            store.executescript(_FOR_WRITING)
            try:
                _migrate(store, folder)
                yield store
            finally:
                _leave_wal(store, attempts=200)


def setting(store: Store, name: str) -> str | None:
    row = store.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()
    return row[0] if row else None


def set_setting(store: Store, name: str, value: str) -> None:
    store.execute("REPLACE INTO settings VALUES (?, ?)", (name, value))


def _connect(uri: str) -> Store:
    # A generator of records may be finished by another thread than the one that started it.
    return sqlite3.connect(uri, uri=True, timeout=BUSY_SECONDS, check_same_thread=False)


def _migrate(store: Store, folder: Path) -> None:
    for version in range(version_of(store, folder), len(MIGRATIONS)):
        store.execute("BEGIN")
        MIGRATIONS[version](store)
        store.execute(f"PRAGMA user_version = {version + 1}")
        store.commit()


def _leave_wal(store: Store, attempts: int) -> None:
    """SQLite cannot read a WAL database in a folder that it may not write. Leaving needs a moment alone with it."""
    store.rollback()
    store.execute("PRAGMA busy_timeout = 0")
    for attempt in range(attempts):
        time.sleep(0.005 if attempt else 0)
        try:
            store.execute("PRAGMA journal_mode = DELETE")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                return


@contextmanager
def _explained(folder: Path) -> Iterator[None]:
    """A full disk, a read-only folder and a damaged file are the user's to put right."""
    try:
        yield
    except (sqlite3.ProgrammingError, sqlite3.IntegrityError, BrokenPipeError):
        raise
    except sqlite3.DatabaseError as error:
        raise SeenitError(f"Cannot use the knowledge base in {folder}: {error}.") from error
    except OSError as error:
        raise SeenitError(f"Cannot use the knowledge base in {folder}: {error.strerror or error}.") from error
