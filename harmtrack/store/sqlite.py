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
from harmtrack.store.locks import exclusive

logger = logging.getLogger(__name__)

#: An artifact location under this scheme holds no absolute path, so the store can be moved.
RELATIVE = "mlflow-artifacts:/"


def uri_of(database: Path) -> str:
    return "sqlite:///" + database.as_posix().replace("%", "%25").replace("?", "%3F")


def prepare(database: Path) -> None:
    """Make the database exist, in the schema of the installed MLflow."""
    stamp = database.with_name(f"{database.name}.version")
    installed = version("mlflow")

    def last_used() -> str:
        return stamp.read_text().strip() if stamp.exists() else "unknown"

    if database.exists() and (last_used() == installed or not os.access(database.parent, os.W_OK)):
        return
    with exclusive(database.with_name(".lock"), "setting up the store"):
        if not database.exists():
            logger.info("Creating the store in %s", database.parent)
            with _migrated(database) as copy:
                copy.replace(database)
        elif last_used() != installed:
            with _migrated(database) as copy:
                outdated = _schema(database) != _schema(copy)
                if outdated or stamp.exists():
                    backup = database.with_name(f"{database.name}.{last_used()}.bak")
                    write_atomically(backup, database.read_bytes())
                    logger.info(
                        "MLflow is now %s. The database is backed up as %s", installed, backup
                    )
                if outdated:  # Only then: a server that has the file open would lose its writes.
                    copy.replace(database)
        write_atomically(stamp, installed.encode())


@contextmanager
def _migrated(database: Path) -> Iterator[Path]:
    """A copy in the current schema, since a migration that is cut short ruins its database."""
    from mlflow.db import commands
    from mlflow.store.tracking.sqlalchemy_store import SqlAlchemyStore

    copy = database.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        if database.exists():
            shutil.copy(database, copy)
            commands(["upgrade", uri_of(copy)], standalone_mode=False)
        SqlAlchemyStore(uri_of(copy), RELATIVE).engine.dispose()
        yield copy
    finally:
        copy.unlink(missing_ok=True)


def _schema(database: Path) -> list[tuple[str]]:
    """The last of MLflow's migrations that a database has had."""
    with closing(sqlite3.connect(database)) as connection:
        if not connection.execute("pragma table_info(alembic_version)").fetchall():
            return []
        return connection.execute("select version_num from alembic_version").fetchall()
