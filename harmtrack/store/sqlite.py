"""Creating and upgrading the local database without ever leaving it half done."""

import logging
import os
import shutil
import sqlite3
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.metadata import version
from pathlib import Path

from harmtrack.files import write_atomically
from harmtrack.store import schema
from harmtrack.store.locks import exclusive

logger = logging.getLogger(__name__)

#: An artifact location under this scheme holds no absolute path, so the store can be moved.
RELATIVE = "mlflow-artifacts:/"
#: The table and column that name the last of MLflow's migrations that a database has had.
_REVISION = ("alembic_version", "version_num")


def uri_of(database: Path) -> str:
    return "sqlite:///" + database.as_posix().replace("%", "%25").replace("?", "%3F")


def exists(database: Path) -> bool:
    return database.exists() and database.stat().st_size > 0


def prepare(database: Path) -> None:
    """Make the database exist, in the schema of the installed MLflow.

    Only one that harmtrack created is ever migrated, or has a stamp written beside it.
    """
    stamp = database.with_name(f"{database.name}.version")
    installed = version("mlflow")
    if exists(database):
        if not stamp.exists() or not _began_relative(database):
            schema.check_current(uri_of(database))
            return
        if stamp.read_text().strip() == installed or not os.access(database.parent, os.W_OK):
            return
    with exclusive(database.with_name(".lock"), "setting up the store"):
        if not exists(database):
            logger.info("Creating the store in %s", database.parent)
            with _migrated(database) as copy:
                write_atomically(stamp, installed.encode())  # first, or a crash would disown it
                copy.replace(database)
        elif (last_used := stamp.read_text().strip()) != installed:
            with _migrated(database) as copy:
                backup = database.with_name(f"{database.name}.{last_used}.bak")
                write_atomically(backup, database.read_bytes())
                logger.info("MLflow is now %s. The database is backed up as %s", installed, backup)
                # Only if it changed: a server that has the file open would lose its writes.
                if _select(database, *_REVISION) != _select(copy, *_REVISION):
                    copy.replace(database)
            write_atomically(stamp, installed.encode())


def _began_relative(database: Path) -> bool:
    """harmtrack's do. The stamp is no proof, since format 1 stamped any database that it read."""
    defaults = _select(database, "experiments", "artifact_location", "experiment_id = 0")
    return all(str(location).startswith(RELATIVE) for location in defaults)


@contextmanager
def _migrated(database: Path) -> Iterator[Path]:
    """A copy in the current schema, since a migration that is cut short ruins its database."""
    from mlflow.db import commands
    from mlflow.store.tracking.sqlalchemy_store import SqlAlchemyStore

    copy = database.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        if exists(database):
            shutil.copy(database, copy)
            commands(["upgrade", uri_of(copy)], standalone_mode=False)
        SqlAlchemyStore(uri_of(copy), RELATIVE).engine.dispose()
        yield copy
    finally:
        copy.unlink(missing_ok=True)


def _select(database: Path, table: str, column: str, where: str = "1") -> list[object]:
    """Nothing if there is no such table."""
    with closing(sqlite3.connect(database)) as connection:
        if not connection.execute(f"pragma table_info({table})").fetchall():
            return []
        return [row[0] for row in connection.execute(f"select {column} from {table} where {where}")]
