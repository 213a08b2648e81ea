"""A store in a local folder: its locks, and creating and upgrading its SQLite database.

harmtrack upgrades only a database that it created. It recognises such a database by its stamp: a
file beside it that holds the version of MLflow that last opened it.
"""

import logging
import os
import shlex
import shutil
import sqlite3
import subprocess
import sys
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

from filelock import FileLock, Timeout

from harmtrack.errors import HarmtrackError
from harmtrack.files import write_atomically
from harmtrack.redaction import redact
from harmtrack.store import migrations

logger = logging.getLogger(__name__)

#: An artifact location under this scheme holds no absolute path, so the store can be moved.
RELATIVE = "mlflow-artifacts:/"
#: The table and column that name the last of MLflow's migrations that a database has had.
_REVISION = ("alembic_version", "version_num")
_DEFAULT_LOCATION = ("experiments", "artifact_location", "experiment_id = 0")


@contextmanager
def exclusive(path: Path, activity: str) -> Iterator[None]:
    """Hold the lock file `path`. The system releases it if the process is killed."""
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(path, is_singleton=True)
    try:
        lock.acquire(timeout=2)
    except Timeout:
        logger.info("Waiting for another harmtrack process that is %s.", activity)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def uri_of(database: Path) -> str:
    return "sqlite:///" + database.as_posix().replace("%", "%25").replace("?", "%3F")


def exists(database: Path) -> bool:
    return database.exists() and database.stat().st_size > 0


def prepare(database: Path) -> None:
    """Create the database, or upgrade it to the schema of the installed MLflow."""
    stamp = database.with_name(f"{database.name}.version")
    installed = version("mlflow")
    if exists(database):
        if not stamp.exists() or migrations.is_stamp_mistaken(
            _select(database, *_DEFAULT_LOCATION)
        ):
            check_schema(uri_of(database))
            return
        if stamp.read_text().strip() == installed or not os.access(database.parent, os.W_OK):
            return
    with exclusive(database.with_name(".lock"), "setting up the store"):
        if not exists(database):
            logger.info("Creating the store in %s", database.parent)
            with _upgraded_copy(database) as copy:
                # The stamp comes first, so that a crash cannot leave our database without one.
                write_atomically(stamp, installed.encode())
                copy.replace(database)
        elif (last_used := stamp.read_text().strip()) != installed:
            with _upgraded_copy(database) as copy:
                backup = database.with_name(f"{database.name}.{last_used}.bak")
                write_atomically(backup, database.read_bytes())
                logger.info("MLflow is now %s. The database is backed up as %s", installed, backup)
                # Replace the file only for a new schema: a server with it open would lose writes.
                if _select(database, *_REVISION) != _select(copy, *_REVISION):
                    copy.replace(database)
            write_atomically(stamp, installed.encode())


@contextmanager
def created_meanwhile(database: Path) -> Iterator[None]:
    """Have another process create the database during the block. MLflow takes seconds over it.

    That process's errors are not shown, since `prepare` then meets them again.
    """
    logger.info("Creating the store in %s", database.parent)
    code = f"import sys, pathlib, {__name__} as local; local.prepare(pathlib.Path(sys.argv[1]))"
    quiet = subprocess.DEVNULL
    with subprocess.Popen(
        [sys.executable, "-P", "-c", code, database], stdin=quiet, stdout=quiet, stderr=quiet
    ):
        yield


def check_schema(uri: str) -> None:
    """Refuse someone else's database, SQLite or not, if MLflow would migrate it on opening it."""
    from alembic.migration import MigrationContext
    from alembic.script import ScriptDirectory
    from sqlalchemy import NullPool, create_engine, inspect

    with create_engine(uri, poolclass=NullPool).connect() as connection:
        if not inspect(connection).get_table_names():
            return
        found = MigrationContext.configure(connection).get_current_revision()
    if found != ScriptDirectory(str(files("mlflow.store.db_migrations"))).get_current_head():
        raise HarmtrackError(
            f"The database {redact(uri)} is not in the schema of MLflow {version('mlflow')}. "
            "harmtrack did not create it, and so leaves it as it is. Set MLFLOW_TRACKING_URI to "
            "another store, or install the MLflow that wrote it. To migrate it, after which an "
            "older MLflow cannot open it, back it up and run:\n"
            f"  mlflow db upgrade {shlex.quote(redact(uri))}"
        )


@contextmanager
def _upgraded_copy(database: Path) -> Iterator[Path]:
    """Upgrade a copy of the database, since an upgrade that is cut short ruins its file."""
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
    """A column's values, or an empty list if there is no such table."""
    with closing(sqlite3.connect(database)) as connection:
        if not connection.execute(f"pragma table_info({table})").fetchall():
            return []
        return [row[0] for row in connection.execute(f"select {column} from {table} where {where}")]
